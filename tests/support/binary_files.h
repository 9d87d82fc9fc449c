// Makes the binary files that tests read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bitmaze {

// A .npy file of `values`, which are given in C order. `descr` is NumPy's, such as ">f4".
std::string MakeNpy(const std::string& descr, const std::vector<int64_t>& shape,
                    const std::vector<double>& values, bool fortran_order = false);

std::string MakeGzip(std::string_view content);
std::string MakeZstd(std::string_view content);

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

std::string MakeZip(const NamedFiles& files, bool deflated = true);
std::string MakeTar(const NamedFiles& files);

struct PngForm {
  enum class Type : uint8_t { kGrey = 0, kRgb = 2, kPalette = 3, kGreyAlpha = 4, kRgba = 6 };
  Type type = Type::kRgb;
  int depth = 8;
  bool interlaced = false;
};

// In the rows, # is black, . white, S green, E red, o blue, y yellow, and _ transparent black.
std::string MakePng(const std::vector<std::string>& rows, PngForm form = {});

}  // namespace bitmaze
