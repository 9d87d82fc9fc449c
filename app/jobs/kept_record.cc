#include "app/jobs/kept_record.h"

#include <string>

#include "engine/errors.h"
#include "io/read/record_visitor.h"

namespace bitmaze {

KeptRecord::KeptRecord(const Record& original) : record(original), origin_(*original.origin) {
  const Grid& grid = original.grid;
  if (grid.words != nullptr)
    record.grid.words = arena_.Copy(std::span(grid.words, grid.word_count())).data();
  if (original.other_terrain != nullptr) {
    record.other_terrain = arena_.Copy(std::span(original.other_terrain, grid.word_count())).data();
  }
  Query& query = record.query;
  for (auto* cells : {&query.starts, &query.goals, &query.levers}) *cells = arena_.Copy(*cells);
  for (auto* letters : {&query.keys, &query.doors}) *letters = arena_.Copy(*letters);
  record.id = arena_.Copy(original.id);
  record.origin = &origin_;
  record.shared = nullptr;
  record.answer = nullptr;
  record.kept = nullptr;
  record.error = arena_.Copy(original.error);
}

void KeptRecord::RequireSound() const {
  if (record.refusal == Refusal::kNone) return;
  std::string line = ComplaintAbout(record, record.error);
  line.pop_back();
  throw UsageError(line);
}

}  // namespace bitmaze
