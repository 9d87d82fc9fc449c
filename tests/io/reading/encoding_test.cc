#include "io/read/bytes/encoding.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "engine/errors.h"
#include "io/read/numbers.h"
#include "tests/support/records.h"

namespace bitmaze {
namespace {

template <class Unit>
std::string BytesOfUnits(const std::basic_string<Unit>& text) {
  return {reinterpret_cast<const char*>(text.data()), text.size() * sizeof(Unit)};
}

std::string Decoded(const std::string& bytes, size_t piece) {
  return AsUtf8(Trickle(bytes, piece, false))->ReadString(0, SIZE_MAX);
}

TEST(Encoding, WideTextBecomesUtf8WhereverItsPiecesEnd) {
  std::u16string utf16 = u"\ufeff";
  std::u32string utf32 = U"\ufeff";
  std::string utf8;
  for (int line = 0; line < 20000; ++line) {
    utf16 += u"S\u2588\u2588\u2588\U0001f9f1\r";
    utf32 += U"S\u2588\u2588\u2588\U0001f9f1\r";
    utf8 += "S\u2588\u2588\u2588\U0001f9f1\n";
  }
  for (const size_t piece : {7, 100000}) {
    EXPECT_TRUE(Decoded(BytesOfUnits(utf16), piece) == utf8);
    EXPECT_TRUE(Decoded(BytesOfUnits(utf32), piece) == utf8);
  }
}

TEST(Encoding, ACutCharacterIsDamage) {
  const std::string text = BytesOfUnits<char16_t>(u"\ufeffS.E\n\U0001f9f1");
  for (const size_t cut : {1, 2, 3}) {
    EXPECT_THROW(Decoded(text.substr(0, text.size() - cut), 3), BadInput) << cut;
  }
}

TEST(Numbers, AWholeNumberHasManySpellings) {
  for (const char* text : {"12", " +12 ", "12.", "12.00", "1.2e+01", "012"}) {
    EXPECT_EQ(WholeNumberIn(text), 12) << text;
  }
  EXPECT_EQ(WholeNumberIn("-9223372036854775807"), -INT64_MAX);
  for (const char* text : {"", "+", "+-1", "1.5", "1,2", "1 2", "0x4", "inf", "nan", "1e30"}) {
    EXPECT_EQ(WholeNumberIn(text), std::nullopt) << text;
  }
  EXPECT_EQ(NumberIn("-1.5"), -1.5);
  EXPECT_EQ(NumberIn("inf"), INFINITY);
}

}  // namespace
}  // namespace bitmaze
