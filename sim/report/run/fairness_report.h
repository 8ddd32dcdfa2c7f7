#pragma once

#include <string>

#include "sim/analysis/fairness/fairness_meter.h"
#include "sim/report/render/section.h"

namespace fairway {

Section fairness_section(const FairnessMeter& meter);
std::string fairness_json(const FairnessMeter& meter);

}  // namespace fairway
