#pragma once

#include <map>

#include "core/kernel/kernel.h"

/// A kernel's terms as statements. A role's axes count together as one coordinate, named after the role.
namespace temper::cuda {

/// The terms that a template supplies, each with the expression that has its value.
using Supplied = std::map<int, std::string>;

/// So many neighbouring places along a role's last axis, starting at a multiple of that.
struct Lanes {
  Role along = Role::Column;
  int64_t width = 1;
};

/// The name of the pointer to an argument.
std::string argumentName(const Kernel& kernel, int argument);
std::string termName(int term);

/// A pointer to the layout's element at the coordinates, with that of `without` taken as 0.
std::string addressOf(const Kernel& kernel, int argument, const Layout& layout, std::optional<Role> without = {});

/// Whether the layout is contiguous along a role's last axis, from multiples of `count` elements.
bool isAligned(const Kernel& kernel, const Layout& layout, Role along, int64_t count);

/// Statements that end by returning the term as a float.
std::string scalarBody(const Kernel& kernel, int term, const Supplied& supplied);

/// Statements that end by returning a Pack of the term. In a supplied expression, `i` is the lane.
std::string packBody(const Kernel& kernel, int term, const Supplied& supplied, Lanes lanes);

/// Statements that store the Pack `lanes` as the kernel's result.
std::string storeBody(const Kernel& kernel, Lanes lanes);

}  // namespace temper::cuda
