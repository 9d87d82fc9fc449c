#include "tests/support/binary_files.h"

#include <archive.h>
#include <archive_entry.h>
#include <png.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/cat.h"

namespace bitmaze {
namespace {

template <class T>
std::string BytesOf(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

std::string FloatBytes(double value, int size) {
  if (size == 4) return BytesOf(static_cast<float>(value));
  if (size == 8) return BytesOf(value);
  if (size != 2) return BytesOf(static_cast<long double>(value));
  if (value == 0) return BytesOf(uint16_t{0});
  int exponent = 0;
  const double fraction = std::frexp(value, &exponent);
  return BytesOf(static_cast<uint16_t>((exponent + 13) * 1024 + fraction * 2048));
}

std::string ElementBytes(const std::string& descr, double value) {
  const bool is_complex = descr[1] == 'c';
  const int size = std::stoi(descr.substr(2)) / (is_complex ? 2 : 1);
  std::string bytes = descr[1] == 'f' || is_complex
                          ? FloatBytes(value, size)
                          : BytesOf(static_cast<int64_t>(value)).substr(0, size);
  if (descr[0] == '>') std::reverse(bytes.begin(), bytes.end());
  return is_complex ? bytes + std::string(size, '\0') : bytes;
}

std::string Pack(archive* writer, const NamedFiles& files) {
  std::string packed;
  const auto append = [](archive*, void* out, const void* bytes, size_t size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open(writer, &packed, nullptr, append, nullptr);
  for (const auto& [name, content] : files) {
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_mode(entry, (name.ends_with('/') ? AE_IFDIR : AE_IFREG) | 0644);
    archive_entry_set_size(entry, std::ssize(content));
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return packed;
}

constexpr std::string_view kPixelSymbols = ".#SEoy_";
constexpr std::array<png_color, 7> kPixelColours = {
    {{255, 255, 255}, {0, 0, 0}, {0, 255, 0}, {255, 0, 0}, {0, 0, 255}, {255, 255, 0}, {0, 0, 0}}};

// One byte a sample, or two.
std::vector<png_byte> PixelRow(const std::string& symbols, PngForm form) {
  const int type = static_cast<int>(form.type);
  std::vector<png_byte> row;
  const auto add = [&](int level) {
    row.insert(row.end(), form.depth == 16 ? 2 : 1, level >> std::max(0, 8 - form.depth));
  };
  for (const char symbol : symbols) {
    const size_t index = kPixelSymbols.find(symbol);
    if (type == PNG_COLOR_TYPE_PALETTE) {
      row.push_back(index);
      continue;
    }
    add(kPixelColours[index].red);
    if ((type & PNG_COLOR_MASK_COLOR) != 0) {
      add(kPixelColours[index].green);
      add(kPixelColours[index].blue);
    }
    if ((type & PNG_COLOR_MASK_ALPHA) != 0) add(symbol == '_' ? 0 : 255);
  }
  return row;
}

}  // namespace

std::string MakeNpy(const std::string& descr, const std::vector<int64_t>& shape,
                    const std::vector<double>& values, bool fortran_order) {
  std::string header =
      Cat("{'descr': '", descr, "', 'fortran_order': ", fortran_order ? "True" : "False",
          ", 'shape': (");
  for (const int64_t side : shape) header += Cat(side, ", ");
  header += "), }";
  header.resize(117, ' ');
  std::string file = Cat("\x93NUMPY\1", std::string{0, 118, 0}, header, "\n");
  std::array<std::string, 10> digits;
  for (int digit = 0; digit < 10; ++digit) digits[digit] = ElementBytes(descr, digit);
  for (int64_t position = 0; position < std::ssize(values); ++position) {
    int64_t index = fortran_order ? 0 : position;
    for (int64_t axis = 0, rest = position; fortran_order && axis < std::ssize(shape); ++axis) {
      index = index * shape[axis] + rest % shape[axis];
      rest /= shape[axis];
    }
    const double value = values[index];
    const bool is_digit = value >= 0 && value <= 9 && value == std::floor(value);
    file += is_digit ? digits[static_cast<size_t>(value)] : ElementBytes(descr, value);
  }
  return file;
}

std::string MakeGzip(std::string_view content) {
  z_stream state = {};
  deflateInit2(&state, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  std::string input(content);
  std::string packed(deflateBound(&state, input.size()), '\0');
  state.next_in = reinterpret_cast<Bytef*>(input.data());
  state.avail_in = input.size();
  state.next_out = reinterpret_cast<Bytef*>(packed.data());
  state.avail_out = packed.size();
  deflate(&state, Z_FINISH);
  packed.resize(state.total_out);
  deflateEnd(&state);
  return packed;
}

std::string MakeZstd(std::string_view content) {
  ZSTD_CCtx* const state = ZSTD_createCCtx();
  ZSTD_CCtx_setParameter(state, ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(content.size()), '\0');
  packed.resize(
      ZSTD_compress2(state, packed.data(), packed.size(), content.data(), content.size()));
  ZSTD_freeCCtx(state);
  return packed;
}

std::string MakeZip(const NamedFiles& files, bool deflated) {
  archive* const writer = archive_write_new();
  archive_write_set_format_zip(writer);
  archive_write_set_format_option(writer, "zip", "compression", deflated ? "deflate" : "store");
  return Pack(writer, files);
}

std::string MakeTar(const NamedFiles& files) {
  archive* const writer = archive_write_new();
  archive_write_set_format_pax_restricted(writer);
  return Pack(writer, files);
}

std::string MakePng(const std::vector<std::string>& rows, PngForm form) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp self, png_bytep bytes, size_t size) {
    static_cast<std::string*>(png_get_io_ptr(self))->append(reinterpret_cast<char*>(bytes), size);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, rows[0].size(), rows.size(), form.depth, static_cast<int>(form.type),
               form.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  if (form.type == PngForm::Type::kPalette) {
    const int size = std::min<int>(kPixelColours.size(), 1 << form.depth);
    const std::array<png_byte, 7> alphas = {255, 255, 255, 255, 255, 255, 0};
    png_set_PLTE(png, info, kPixelColours.data(), size);
    png_set_tRNS(png, info, alphas.data(), size, nullptr);
  }
  png_write_info(png, info);
  png_set_packing(png);
  for (int passes = png_set_interlace_handling(png); passes > 0; --passes) {
    for (const std::string& row : rows) png_write_row(png, PixelRow(row, form).data());
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

}  // namespace bitmaze
