#include "core/import/wrong_formats.h"

#include <algorithm>

#include "core/support/error.h"

namespace temper {

std::string_view textIn(std::string_view bytes) {
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  return bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
}

void refuseWrongFormats(std::string_view bytes) {
  constexpr std::string_view kConvert = "Save the model with save_pretrained, or export it to ONNX";
  if (bytes.empty()) throw InputError("the file is empty. Download or export it again");
  if (bytes.starts_with("version https://git-lfs")) {
    throw InputError("this is a Git LFS pointer, not the model itself. Fetch it with `git lfs pull`");
  }
  if (textIn(bytes).starts_with('<')) {
    throw InputError("this is a web page (HTML), not a model. Download the file itself, not the page about it");
  }
  if (bytes.size() > 10 && bytes.substr(4, 6) == std::string_view("\0\0\0\0{\"", 6)) {
    throw InputError("this is a safetensors file. Name it model.safetensors, and put its config.json beside it");
  }
  if (bytes.starts_with("PK\3\4")) throw InputError("this is a ZIP archive or a PyTorch checkpoint. {}", kConvert);

  if (bytes.starts_with("\x1f\x8b")) throw InputError("this is a gzip archive. Unpack it first");
  if (bytes.starts_with("SQLite format 3")) throw InputError("this is a database, such as a project, and not a model");
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    throw InputError("this is UTF-16 text. Save a config.json as UTF-8");
  }
}

}  // namespace temper
