#pragma once

#include <map>

#include "backends/cuda/codegen/addresses.h"

/// A kernel's terms as statements.
namespace temper::cuda {

/// The terms that a template supplies, each with the expression that has its value.
using Supplied = std::map<int, std::string>;

std::string termName(int term);

/// Statements that end by returning the term as a float.
std::string scalarBody(const Kernel& kernel, int term, const Supplied& supplied);

/// Statements that end by returning a Pack of the term. In a supplied expression, `i` is the lane.
std::string packBody(const Kernel& kernel, int term, const Supplied& supplied, Lanes lanes);

/// Statements that store the Pack `lanes` as the kernel's result.
std::string storeBody(const Kernel& kernel, Lanes lanes);

}  // namespace temper::cuda
