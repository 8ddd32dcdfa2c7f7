#pragma once

#include <iosfwd>
#include <string>

#include "sim/analysis/causes/diagnosis.h"

namespace fairway {

void print_diagnosis(std::ostream& out, const Diagnosis& diagnosis, const Workload& workload);

/// The document of `why --json`.
std::string diagnosis_json(const Diagnosis& diagnosis, const Workload& workload);

}  // namespace fairway
