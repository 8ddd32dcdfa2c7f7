#include "sim/cli/program.h"

int main(int argc, char** argv) { return fairway::run_program(argc, argv); }
