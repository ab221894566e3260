#pragma once

#include "core/kernel/plan.h"

/// About how long a kernel takes in functional simulation, on one core. Most of it is the work around the matmuls.
namespace temper {

double functionalSeconds(const Kernel& kernel);
/// For the float64 reference that it is checked against.
double checkSeconds(const Kernel& kernel);

/// Whether functional simulation of this takes a bearable time and memory.
bool canSimulateFunctionally(const Kernel& kernel);
bool canSimulateFunctionally(const Plan& plan);

}  // namespace temper
