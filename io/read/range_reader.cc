#include "io/read/range_reader.h"

#include <algorithm>
#include <new>
#include <span>
#include <utility>

#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"
#include "io/read/bytes/decompress.h"

namespace bitmaze {
namespace {

// A range that starts at a guess gives up past these sizes, since its work may be dropped.
constexpr int64_t kGuessedGridWords = int64_t{2} << 20;
constexpr int64_t kGuessedStreamBytes = int64_t{4} << 20;

constexpr size_t kBatchArenaBytes = size_t{16} << 20;
constexpr int64_t kSmallDocumentBytes = int64_t{1} << 20;

}  // namespace

RangeOutcome RangeReader::Read(const std::shared_ptr<const Opened>& opened, const ByteRange& range,
                               const Settings& settings, Batch& batch) {
  Statistics& statistics = batch.statistics;
  const int64_t started = NowNs() - statistics.read_ns;
  const std::optional<int64_t> begin =
      range.starts_record ? range.from : FindStart(*opened, range, batch);
  if (!begin) return {};

  Cursor::Plan plan = {.expected_end = range.stop,
                       .longest_line = settings.limits.record_bytes,
                       .release = range.is_certain};
  if (!range.is_certain && !opened->bytes->size() && range.stop != INT64_MAX) {
    plan.reach = range.stop + kGuessedStreamBytes;
  }
  batch.owners.push_back(opened);
  cursor_.Open(*opened->bytes, *begin, plan);
  builder_.Open(batch, &*opened->origin, range.is_certain ? INT64_MAX : kGuessedGridWords);
  const bool is_one_of_many = range.stop != INT64_MAX || !range.is_certain;
  const size_t first = batch.records.size();
  size_t whole = first;
  RangeOutcome outcome = {.begin = begin, .end = *begin};
  try {
    const std::unique_ptr<Attachment> scratch = opened->decoder->NewScratch();
    while (!cursor_.AtEnd() && outcome.end < range.stop && whole < range.most_records) {
      if (is_one_of_many && whole > first && batch.arena.used_bytes() > kBatchArenaBytes) break;
      opened->decoder->Next(cursor_, builder_, scratch.get());
      if (cursor_.offset() == outcome.end) throw BadInput("the reader cannot get past this place");
      outcome.end = cursor_.offset();
      outcome.line_ends = cursor_.line() - 1;
      whole = batch.records.size();
    }
    outcome.finished = cursor_.AtEnd();
  } catch (const Cursor::Overreach&) {
    batch.records.resize(whole);
  } catch (const RecordBuilder::Overreach&) {
    batch.records.resize(whole);
  } catch (...) {
    AddFault(CurrentFault(), *opened->origin, opened->has_lines ? cursor_.line() : 0, batch);
    outcome.finished = true;
  }
  for (size_t i = first; i < batch.records.size(); ++i) {
    batch.records[i].index = static_cast<int64_t>(i - first);
  }
  statistics.bytes += outcome.end - *begin;
  statistics.read_ns += cursor_.read_ns();
  statistics.parse_ns += NowNs() - started - statistics.read_ns;
  cursor_.Close();
  return outcome;
}

std::optional<int64_t> RangeReader::FindStart(const Opened& opened, const ByteRange& range,
                                              Batch& batch) {
  constexpr int64_t kLargestStep = 64 << 10;
  constexpr int64_t kLookAhead = 1 << 10;
  int64_t step = 2 << 10;
  for (int64_t from = range.from; from < range.stop; step = std::min(4 * step, kLargestStep)) {
    const int64_t first = std::max<int64_t>(from - Cursor::kLookBack, 0);
    const auto wanted = static_cast<size_t>(from - first + step + kLookAhead);
    if (window_.size() < wanted + Cursor::kPadding) window_.resize(wanted + Cursor::kPadding);
    const int64_t started = NowNs();
    size_t got = 0;
    try {
      got = opened.bytes->Read(first, window_.data(), wanted);
    } catch (const std::runtime_error&) {
      return std::nullopt;  // Whoever reads up to the damage reports it.
    }
    batch.statistics.read_ns += NowNs() - started;
    if (first + static_cast<int64_t>(got) <= from) break;
    const std::optional<int64_t> start =
        opened.decoder->GuessStart({window_.data(), got}, first, from);
    if (start) return *start < range.stop ? start : std::nullopt;
    from += step;
  }
  return std::nullopt;
}

bool RangeReader::ReadWhole(const Document& document, const Settings& settings, size_t most_records,
                            bool is_certain, Batch& batch, ReadingNotes& notes, int depth) {
  const size_t first = batch.records.size();
  std::shared_ptr<Opened> opened;
  try {
    CheckArchiveDepth(depth);
    const int64_t started = NowNs();
    Opened fresh = OpenDocument(document, settings);
    batch.statistics.parse_ns += NowNs() - started;
    if (fresh.members) {
      while (const std::optional<Document> member = fresh.members->Next()) {
        if (batch.records.size() >= most_records) return false;
        if (!ReadWhole(*member, settings, most_records, is_certain, batch, notes, depth + 1))
          return false;
      }
      notes.skipped_files += fresh.members->skipped();
      return true;
    }
    opened = std::make_shared<Opened>(std::move(fresh));
  } catch (...) {
    AddFault(CurrentFault(), document.name, batch);
    return true;
  }

  ByteRange range = {
      .from = opened->first_offset, .is_certain = is_certain, .most_records = most_records};
  if (!is_certain) {
    range.stop = range.from + kSmallDocumentBytes;
    range.most_records = std::min(most_records, first + static_cast<size_t>(opened->batch_records));
  }
  const RangeOutcome outcome = Read(opened, range, settings, batch);
  if (batch.records.size() == first && outcome.finished)
    AddFault(NoMazeFault(), *opened->origin, 0, batch);
  for (Record& record : std::span(batch.records).subspan(first)) {
    if (record.line > 0) record.line += opened->lines_before;
  }
  // Close the file now: the batch keeps `opened` only for its records' origin.
  opened->bytes.reset();
  notes.formats.insert(DescribeFormat(*opened));
  return outcome.finished;
}

Fault CurrentFault() {
  try {
    throw;
  } catch (const NoMemoryToUnpack& shortage) {
    return {Refusal::kLimit, shortage.what()};
  } catch (const BadInput& damage) {
    return {Refusal::kInvalid, damage.what()};
  } catch (const LimitReached& limit) {
    return {Refusal::kLimit, limit.what()};
  } catch (const std::bad_alloc&) {
    return {Refusal::kLimit, "out of memory"};
  }
}

void AddFault(const Fault& fault, const std::string& name, Batch& batch) {
  const auto origin = std::make_shared<const Origin>(Origin{name, name});
  batch.owners.push_back(origin);
  AddFault(fault, *origin, 0, batch);
}

void AddFault(const Fault& fault, const Origin& origin, int64_t line, Batch& batch) {
  batch.records.push_back({.origin = &origin,
                           .error = batch.arena.Copy(fault.cause),
                           .line = line,
                           .refusal = fault.refusal});
}

Fault NoMazeFault() { return {Refusal::kInvalid, "the file holds no maze"}; }

void CheckArchiveDepth(size_t depth) {
  constexpr size_t kDeepest = 8;
  if (depth > kDeepest)
    throw LimitReached(Cat("archives are nested more than ", kDeepest, " deep"));
}

std::string DescribeFormat(const Opened& opened) {
  const std::string_view name = opened.origin->format;
  return opened.convention.empty() ? std::string(name) : Cat(name, " (", opened.convention, ")");
}

void ReadRecords(const Document& document, const Settings& settings, Batch& batch, size_t most) {
  ReadingNotes notes;
  RangeReader().ReadWhole(document, settings, most, true, batch, notes);
}

}  // namespace bitmaze
