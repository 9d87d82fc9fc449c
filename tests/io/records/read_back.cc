#include "tests/io/records/read_back.h"

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "gtest/gtest.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

class Trickle : public Stream {
 public:
  explicit Trickle(std::string_view content) : rest_(content) {}

  size_t Read(char* out, size_t size) override {
    constexpr size_t kDrop = 61;
    const size_t count = rest_.copy(out, std::min(size, kDrop));
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
};

std::string LengthText(const Record& record, const Result& result) {
  const std::string_view status = kStatusNames[static_cast<size_t>(result.status)];
  if (result.status == Status::kSolved) return Cat(result.cost.straight / record.grid.scale);
  if (result.status == Status::kUnreachable) return "-1";
  if (result.status == Status::kBlocked) return Cat(status);
  return Cat(status, ":", record.line, ": ", result.error);
}

std::string StoredAnswer(const Record& record) {
  if (record.answer == nullptr) return "";
  if (record.answer->kind != Answer::Kind::kPainted) return std::string(record.answer->text);
  int count = 0;
  for (int64_t i = 0; i < record.grid.word_count(); ++i) {
    count += std::popcount(record.answer->painted[i]);
  }
  return Cat("painted ", count);
}

ReadBack ReadBackFrom(const Document& document, const Settings& settings) {
  Batch batch;
  ReadRecords(document, settings, batch);
  batch.results.resize(batch.records.size());
  Solver({.wanted = {.hash = true}}).Solve(batch.records, batch.results, batch.arena);

  ReadBack back;
  for (size_t i = 0; i < batch.records.size(); ++i) {
    const Record& record = batch.records[i];
    const Result& result = batch.results[i];
    const Grid& grid = record.grid;
    back.lengths.push_back(LengthText(record, result));
    back.sizes.push_back(Cat(grid.rows / grid.scale, "x", grid.cols / grid.scale));
    back.ids.emplace_back(record.id);
    back.answers.push_back(StoredAnswer(record));
    back.hashes.emplace_back(result.details != nullptr ? result.details->hash : "");
    if (record.origin != nullptr) back.format = record.origin->format;
  }
  return back;
}

}  // namespace

ReadBack ReadAndSolve(std::string_view content, const Settings& settings, const std::string& name) {
  ReadBack whole = ReadBackFrom({name, BytesInMemory(std::string(content))}, settings);
  const ReadBack piped =
      ReadBackFrom({name, WindowOn(std::make_unique<Trickle>(content))}, settings);
  EXPECT_EQ(piped.lengths, whole.lengths);
  EXPECT_EQ(piped.hashes, whole.hashes);
  EXPECT_EQ(piped.ids, whole.ids);
  EXPECT_EQ(piped.answers, whole.answers);
  return whole;
}

}  // namespace bitmaze
