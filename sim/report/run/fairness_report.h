#pragma once

#include <iosfwd>
#include <string>

#include "sim/analysis/fairness/fairness_meter.h"

namespace fairway {

void print_fairness(std::ostream& out, const FairnessMeter& meter);
std::string fairness_json(const FairnessMeter& meter);

}  // namespace fairway
