#pragma once

#include "scheduler/base/quantities.h"
