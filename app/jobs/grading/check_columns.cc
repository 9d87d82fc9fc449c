// The columns of `check`.
#include "app/jobs/grading/check_columns.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "engine/scale.h"

namespace bitmaze {
namespace {

// The length that the answer states, or that its path has.
Value SubmittedField(const CheckRow& row) {
  const auto& [grade, claim, extracted, rest] = row.graded;
  if (!claim) return {};
  TextBuffer& out = row.scratch[0];
  out.Clear();
  if (grade.cost) {
    AppendLength(row.record, *grade.cost, row.unit, out);
  } else if (claim->kind == Claim::Kind::kLength) {
    constexpr double kLargestWhole = 1e15;
    const double length = claim->length + (row.unit == Unit::kCells ? 1 : 0);
    if (std::abs(length) < kLargestWhole && length == std::floor(length)) {
      out.AppendNumber(static_cast<int64_t>(length));
    } else {
      out.Append(absl::StrFormat("%.15g", length));
    }
  } else if (claim->kind == Claim::Kind::kDenial || grade.verdict == Verdict::kOptimal) {
    out.Append("-1");  // An empty path is right only where there is no route.
  }
  return out.view();
}

Value ScoreField(const CheckRow& row) {
  if (row.graded.grade.verdict == Verdict::kInvalid) return {};
  TextBuffer& out = row.scratch[1];
  out.Clear();
  out.Append(absl::StrFormat("%.4f", ScoreOf(row.record, row.truth, row.graded)));
  return out.view();
}

template <int64_t (*kSide)(const Grid&)>
Value MazeSide(const CheckRow& row) {
  return row.record.grid.rows > 0 ? kSide(row.record.grid) : Value();
}

constexpr Column<CheckRow> kCheckColumns[] = {
    kSourceColumn<CheckRow>,
    kIndexColumn<CheckRow>,
    kQueryColumn<CheckRow>,
    {"sample", ColumnType::kInteger, [](const CheckRow& row) { return Value(row.sample); },
     Listed::kWithSamples},
    {"verdict", ColumnType::kWord,
     [](const CheckRow& row) {
       return Value(kVerdictNames[static_cast<int>(row.graded.grade.verdict)]);
     }},
    {"length", ColumnType::kLength,
     [](const CheckRow& row) { return LengthField(row.record, row.truth, row.unit); }},
    {"submitted", ColumnType::kDecimal, SubmittedField},
    {"reason", ColumnType::kText,
     [](const CheckRow& row) { return Value(std::string_view(row.graded.grade.reason)); }},
    {"id", ColumnType::kText, [](const CheckRow& row) { return Value(row.record.id); },
     Listed::kOnRequest},
    {"rows", ColumnType::kInteger, MazeSide<UserRows>, Listed::kOnRequest},
    {"cols", ColumnType::kInteger, MazeSide<UserCols>, Listed::kOnRequest},
    {"fault", ColumnType::kWord,
     [](const CheckRow& row) {
       return Value(kFaultNames[static_cast<int>(row.graded.grade.fault)]);
     },
     Listed::kOnRequest},
    {"extracted", ColumnType::kText,
     [](const CheckRow& row) { return Value(row.graded.extracted); }, Listed::kOnRequest},
    {"legal_moves", ColumnType::kInteger,
     [](const CheckRow& row) {
       const std::optional<Trail>& trail = row.graded.grade.trail;
       return trail ? std::ssize(trail->moves) : Value();
     },
     Listed::kOnRequest},
    {"remaining", ColumnType::kLength,
     [](const CheckRow& row) {
       return row.graded.rest ? LengthField(row.record, *row.graded.rest, Unit::kMoves) : Value();
     },
     Listed::kOnRequest, &Wanted::rest},
    {"score", ColumnType::kReal, ScoreField, Listed::kOnRequest, &Wanted::rest},
};

}  // namespace

std::span<const Column<CheckRow>> CheckColumns() { return kCheckColumns; }

}  // namespace bitmaze
