#include "core/support/error.h"

#include <filesystem>

namespace temper {

void bug(std::string_view what, std::source_location where) {
  throw std::logic_error(fmt::format("internal error at {}:{}: {}. This is a bug in Temper; please report it.",
                                     std::filesystem::path(where.file_name()).filename().string(), where.line(), what));
}

}  // namespace temper
