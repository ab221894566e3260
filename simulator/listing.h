#pragma once

#include "simulator/program.h"

namespace temper::sim {

/// A program for people to read. It leaves out each Wait, and what a Vector's steps compute.
std::string listingOf(const Program& program);

}  // namespace temper::sim
