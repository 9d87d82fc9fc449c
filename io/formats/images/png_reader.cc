#include "io/formats/images/png_reader.h"

#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstring>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/images/pixels.h"

namespace bitmaze {
namespace {

// Transparency shows the white page behind the picture.
Colour OverWhite(int red, int green, int blue, int alpha) {
  const auto blend = [alpha](int channel) { return 255 - (255 - channel) * alpha / 255; };
  return {blend(red), blend(green), blend(blue)};
}

class PngReader {
 public:
  PngReader(Cursor& cursor, RecordBuilder& builder)
      : cursor_(cursor), builder_(builder), marks_(builder), colours_(builder.settings()) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, OnError, OnWarning);
    info_ = png_create_info_struct(png_);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  void Read() {
    if (info_ == nullptr) throw std::bad_alloc();
    Call([&] { ReadHeader(); });
    const int64_t rows = png_get_image_height(png_, info_);
    cols_ = png_get_image_width(png_, info_);
    words_ = builder_.NewGrid(rows, cols_);
    if (words_ == nullptr) return;
    // libpng keeps two rows of up to 8 bytes a pixel, and there is one more here.
    const auto row_bytes = static_cast<int64_t>(png_get_rowbytes(png_, info_));
    if (std::max(cols_, 4 * row_bytes) > builder_.settings().limits.record_bytes / 4) {
      builder_.Refuse(Refusal::kLimit, Cat("a row of ", cols_, " pixels is too long; ",
                                           "--max-record-bytes raises the limit"));
      return;
    }
    const bool interlaced = png_get_interlace_type(png_, info_) != PNG_INTERLACE_NONE;
    Call([&] { ChooseRowForm(interlaced); });
    row_.resize(png_get_rowbytes(png_, info_));

    is_in_pixels_ = true;
    if (!interlaced) ReadPass(rows, {0, 0}, {1, 1});
    for (int pass = 0; interlaced && pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      ReadPass(rows, {PNG_PASS_START_ROW(pass), PNG_PASS_START_COL(pass)},
               {PNG_PASS_ROW_OFFSET(pass), PNG_PASS_COL_OFFSET(pass)});
    }
    is_in_pixels_ = false;
    Call([&] { png_read_end(png_, nullptr); });
    builder_.SetMedium(Medium::kPixels);
  }

 private:
  enum class RowForm : uint8_t { kBits, kIndices, kRgba };

  // libpng reports errors by longjmp, so `calls` must hold nothing with a destructor.
  template <class Calls>
  void Call(const Calls& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) std::rethrow_exception(error_);
    calls();
  }

  static void OnError(png_structp png, png_const_charp message) {
    auto& self = *static_cast<PngReader*>(png_get_error_ptr(png));
    if (!self.error_)
      self.error_ = std::make_exception_ptr(BadInput(Cat("damaged PNG: ", message)));
    png_longjmp(png, 1);
  }
  // libpng only warns of a bad checksum of the pixels. Of its warnings about them, the one about
  // spare bytes after that checksum is the only harmless one.
  static void OnWarning(png_structp png, png_const_charp message) {
    const auto& self = *static_cast<PngReader*>(png_get_error_ptr(png));
    if (self.is_in_pixels_ && std::strstr(message, "Extra compressed data") == nullptr)
      OnError(png, message);
  }

  static void OnRead(png_structp png, png_bytep out, size_t size) {
    auto& self = *static_cast<PngReader*>(png_get_io_ptr(png));
    std::string_view bytes;
    try {
      bytes = self.cursor_.Peek(size);
    } catch (...) {
      self.error_ = std::current_exception();
    }
    if (bytes.size() < size) png_error(png, "it is cut short");
    std::memcpy(out, bytes.data(), size);
    self.cursor_.Skip(size);
  }

  void ReadHeader() {
    png_set_read_fn(png_, this, OnRead);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Text and colour profiles are passed over, however large.
    png_set_chunk_malloc_max(png_, 0);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_benign_errors(png_, 1);
    png_read_info(png_, info_);
  }

  void ChooseRowForm(bool interlaced) {
    const int depth = png_get_bit_depth(png_, info_);
    const int type = png_get_color_type(png_, info_);
    if (type == PNG_COLOR_TYPE_PALETTE || (type == PNG_COLOR_TYPE_GRAY && depth <= 8)) {
      MakePalette(type == PNG_COLOR_TYPE_PALETTE, depth);
      const bool two_tone =
          (roles_[0] == Symbol::Role::kWall && roles_[1] == Symbol::Role::kOpen) ||
          (roles_[0] == Symbol::Role::kOpen && roles_[1] == Symbol::Role::kWall);
      form_ = depth == 1 && two_tone && !interlaced ? RowForm::kBits : RowForm::kIndices;
      if (form_ == RowForm::kBits) png_set_packswap(png_);
      if (form_ == RowForm::kIndices) png_set_packing(png_);
    } else {
      png_set_expand(png_);
      png_set_strip_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
    }
    png_read_update_info(png_, info_);
  }

  void MakePalette(bool stored, int depth) {
    png_bytep alphas = nullptr;
    int alpha_count = 0;
    png_color_16p clear = nullptr;
    png_get_tRNS(png_, info_, &alphas, &alpha_count, &clear);
    png_colorp entries = nullptr;
    palette_size_ = 1 << depth;
    if (stored) png_get_PLTE(png_, info_, &entries, &palette_size_);
    for (int i = 0; i < palette_size_; ++i) {
      if (entries != nullptr) {
        palette_[i] = OverWhite(entries[i].red, entries[i].green, entries[i].blue,
                                i < alpha_count ? alphas[i] : 255);
      } else {
        const int grey = clear != nullptr && clear->gray == i ? 255 : i * 255 / (palette_size_ - 1);
        palette_[i] = {grey, grey, grey};
      }
      roles_[i] = colours_.RoleOf(palette_[i]);
    }
  }

  // A pass holds the pixels from `first` on, in steps of `step`.
  void ReadPass(int64_t rows, Cell first, Cell step) {
    if (first.col >= cols_) return;
    const int64_t stride = WordsPerRow(cols_);
    for (int64_t row = first.row; row < rows; row += step.row) {
      Call([&] { png_read_row(png_, row_.data(), nullptr); });
      uint64_t* const words = words_ + row * stride;
      if (first.col == 0) std::fill_n(words, stride, 0);  // No earlier pass has had this row.
      // After a bad colour the rows are still read, as damage would be the better explanation.
      if (builder_.failed()) continue;
      if (form_ == RowForm::kBits) CopyBits(words);
      if (form_ == RowForm::kIndices) PlaceIndices({row, first.col}, step.col, words);
      if (form_ == RowForm::kRgba) PlaceColours({row, first.col}, step.col, words);
    }
  }

  void CopyBits(uint64_t* words) const {
    const int64_t stride = WordsPerRow(cols_);
    std::memcpy(words, row_.data(), row_.size());
    if (roles_[0] == Symbol::Role::kOpen) {
      for (int64_t i = 0; i < stride; ++i) words[i] = ~words[i];
    }
    words[stride - 1] &= ~uint64_t{0} >> (-cols_ & 63);
  }

  void Place(Symbol::Role role, Cell cell, uint64_t* words) {
    words[cell.col >> 6] |= uint64_t{role != Symbol::Role::kWall} << (cell.col & 63);
    if (role > Symbol::Role::kWall) marks_.Add(role, cell);
  }

  void PlaceIndices(Cell cell, int64_t step, uint64_t* words) {
    for (const png_byte* index = row_.data(); cell.col < cols_; cell.col += step, ++index) {
      if (const std::optional<Symbol::Role> role = roles_[*index]) {
        Place(*role, cell, words);
      } else if (*index < palette_size_) {
        return RejectColour(palette_[*index], cell, builder_);
      } else {
        return builder_.Fail("damaged PNG: a pixel lies outside its palette");
      }
    }
  }

  void PlaceColours(Cell cell, int64_t step, uint64_t* words) {
    constexpr uint32_t kBlack = 0xff000000;
    constexpr uint32_t kColourBits = 0x00ffffff;
    const uint64_t inverse = colours_.has_light_walls() ? 1 : 0;
    for (const png_byte* pixel = row_.data(); cell.col < cols_; cell.col += step, pixel += 4) {
      uint32_t bits = 0;
      std::memcpy(&bits, pixel, sizeof(bits));
      const uint64_t white = bits & 1;
      if (bits == (kBlack | white * kColourBits)) {  // One test for both, which never mispredicts.
        words[cell.col >> 6] |= (white ^ inverse) << (cell.col & 63);
        continue;
      }
      const Colour colour = OverWhite(pixel[0], pixel[1], pixel[2], pixel[3]);
      const std::optional<Symbol::Role> role = colours_.RoleOf(colour);
      if (!role) return RejectColour(colour, cell, builder_);
      Place(*role, cell, words);
    }
  }

  Cursor& cursor_;
  RecordBuilder& builder_;
  Marks marks_;
  ColourRules colours_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
  std::exception_ptr error_;
  bool is_in_pixels_ = false;

  RowForm form_ = RowForm::kRgba;
  int palette_size_ = 0;
  std::array<Colour, 256> palette_;
  std::array<std::optional<Symbol::Role>, 256> roles_;
  std::vector<png_byte> row_;
  uint64_t* words_ = nullptr;
  int64_t cols_ = 0;
};

}  // namespace

void ReadPng(Cursor& cursor, RecordBuilder& builder) { PngReader(cursor, builder).Read(); }

}  // namespace bitmaze
