#pragma once

#include "core/kernel/kernel.h"

/// Where a kernel's elements lie. A role's axes count together as one coordinate, named after the role. It runs through
/// their run-time extents, so it never reaches padding, except that of ragged rows.
namespace temper::cuda {

/// So many neighbouring places along a role's last axis, starting at a multiple of that.
struct Lanes {
  Role along = Role::Column;
  int64_t width = 1;
};

/// The name of the pointer to an argument.
std::string argumentName(const Kernel& kernel, int argument);

/// The index of the layout's element at the coordinates, with that of `without` taken as 0.
std::string offsetOf(const Kernel& kernel, const Layout& layout, std::optional<Role> without = {});
/// Likewise for lane `i`, moved by `gathered`.
std::string offsetOfLane(const Kernel& kernel, const Layout& layout, std::optional<Lanes> lanes,
                         const std::string& gathered = "", int64_t gatheredStride = 0);
/// A pointer to that element.
std::string addressOf(const Kernel& kernel, int argument, const Layout& layout, std::optional<Role> without = {});

/// Whether the layout is contiguous along a role's last axis, from multiples of `count` elements.
bool isAligned(const Kernel& kernel, const Layout& layout, Role along, int64_t count);

/// The product of the run-time extents of a role's axes.
std::string extentText(const Kernel& kernel, Role role);

/// The members that load the kernel's limits and its shift, and the functions that give its extents to a template.
std::string extentMembers(const Kernel& kernel);

}  // namespace temper::cuda
