#include "io/write/extensions.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

struct KnownFormats {
  std::string_view extensions;  // Each is followed by a space.
  std::string_view advice = {};
};

constexpr KnownFormats kKnownFormats[] = {
    {".parquet .pq .arrow .feather ",
     "; for Parquet or Arrow, use the result of the Python package's functions"},
    {".csv .tsv .json .jsonl .ndjson .xml .yaml .yml .xlsx .xls .ods .db .sqlite .duckdb .avro "
     ".orc .npy .npz .h5 .hdf5 .mat .pkl .pickle .pt .safetensors .map .gz .tgz .zst .xz .bz2 "
     ".lz4 .zip .tar .7z .png .jpg .jpeg .gif .svg .pdf .html .htm "},
};

}  // namespace

std::string ExtensionOf(const std::string& path) {
  return absl::AsciiStrToLower(std::filesystem::path(path).extension().string());
}

void RequireExtension(const std::string& path, std::initializer_list<std::string_view> written,
                      std::string_view offer) {
  const std::string extension = ExtensionOf(path);
  if (extension.empty() || std::ranges::count(written, extension) > 0) return;
  for (const KnownFormats& known : kKnownFormats) {
    if (!absl::StrContains(ToAbsl(known.extensions), extension + " ")) continue;
    throw UsageError(Cat(path, ": ", offer, ", not ", extension, known.advice));
  }
}

}  // namespace bitmaze
