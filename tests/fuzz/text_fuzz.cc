// Every text format. The records must not depend on how the bytes arrive.
#include <algorithm>
#include <memory>
#include <string_view>

#include "tests/fuzz/fuzz_case.h"

namespace bitmaze {
namespace {

class SlowPipe : public Stream {
 public:
  explicit SlowPipe(std::string_view content) : rest_(content), piece_(1 + content.size() % 97) {}

  size_t Read(char* out, size_t size) override {
    const size_t count = rest_.copy(out, std::min(size, piece_));
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
  size_t piece_;
};

bool SameRecord(const Record& a, const Record& b) {
  if (a.refusal != b.refusal || a.error != b.error || a.line != b.line) return false;
  if (a.refusal != Refusal::kNone) return true;
  return a.id == b.id && a.grid.rows == b.grid.rows && a.grid.cols == b.grid.cols &&
         std::equal(a.grid.words, a.grid.words + a.grid.word_count(), b.grid.words) &&
         std::ranges::equal(a.query.starts, b.query.starts) &&
         std::ranges::equal(a.query.goals, b.query.goals);
}

void FuzzText(const FuzzCase& fuzz) {
  Batch whole;
  if (!ReadSoundRecords(fuzz.AsDocument(), fuzz.settings, whole)) return;

  Document document = fuzz.AsDocument();
  document.bytes = WindowOn(std::make_unique<SlowPipe>(fuzz.files[0].content));
  Batch piped;
  ReadSoundRecords(document, fuzz.settings, piped);
  Require(std::ranges::equal(whole.records, piped.records, SameRecord), "a pipe reads like a file");

  SolveAndVerify(fuzz.settings, whole);
  ReadFromGuess(fuzz.AsDocument(), fuzz.settings);
}

}  // namespace
}  // namespace bitmaze

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (const auto fuzz = bitmaze::ParseFuzzCase(data, size)) bitmaze::FuzzText(*fuzz);
  return 0;
}
