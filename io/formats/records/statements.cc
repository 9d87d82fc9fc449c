#include "io/formats/records/statements.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/cat.h"
#include "io/formats/records/cell_text.h"
#include "io/formats/records/grid_string.h"
#include "io/formats/records/stated_ends.h"

namespace bitmaze {
namespace {

bool IsSize(const Field& field) {
  return field.name.role >= FieldRole::kRows && field.name.role <= FieldRole::kSize;
}

// Each is absent where the field does not give it.
struct Sides {
  std::optional<int64_t> rows, cols;
};

// A value that is no size, such as "large", gives neither.
Sides SidesIn(const Field& field, const Settings& settings) {
  const std::optional<int64_t> number = CoordinateIn(field.text);
  if (field.name.role == FieldRole::kRows) return {.rows = number};
  if (field.name.role == FieldRole::kCols) return {.cols = number};
  if (number || field.text.size() > kLongestPair) return {number, number};
  std::string text =
      absl::StrReplaceAll(ToAbsl(field.text), {{"x", ","}, {"X", ","}, {"×", ","}, {", ", ","}});
  // An array's shape may have a third axis, of length 1.
  if (std::ranges::count(text, ',') == 2) {
    const size_t last = text.rfind(',');
    if (text.substr(last, text.size() - last - 1) == ",1") {
      text.erase(last, 2);
    } else if (text.substr(1, 2) == "1,") {
      text.erase(1, 2);
    }
  }
  const NumberPairs pairs = PairsIn(text, 1);
  if (pairs.empty()) return {};
  const bool swaps = field.name.role == FieldRole::kSize && settings.cells &&
                     settings.cells->col_first && pairs[0].names == NumberPair::Names::kNone;
  return swaps ? Sides{pairs[0].second, pairs[0].first} : Sides{pairs[0].first, pairs[0].second};
}

bool IsLoneSize(const Field& field) {
  return field.name.role >= FieldRole::kShape && CoordinateIn(field.text);
}

// A lone `size` may be the number of cells, or one side of a rectangle.
void StateSize(const Field& field, RecordBuilder& builder) {
  const auto [rows, cols] = SidesIn(field, builder.settings());
  const Grid& grid = builder.grid();
  if (IsLoneSize(field) && (rows == grid.cells() || rows == grid.rows || rows == grid.cols)) return;
  if (rows) builder.StateRows(*rows);
  if (cols) builder.StateCols(*cols);
}

// Two whole numbers with no known name whose product is `cells`, and that are not a square.
std::string UnexplainedShape(int64_t cells, Fields fields) {
  const auto is_side = [&](int64_t side) {
    return side > 1 && side < cells && cells % side == 0 && cells / side != side;
  };
  const Field* side = nullptr;
  for (const Field& field : fields) {
    if (field.name.role != FieldRole::kOther || field.text.size() > kLongestPair) continue;
    const NumberPairs pairs = PairsIn(field.text, 1);
    if (!pairs.empty() && is_side(pairs[0].first) && cells / pairs[0].first == pairs[0].second) {
      return Cat("\"", field.key, "\"");
    }
    const int64_t number = field.key.size() == 1 ? CoordinateIn(field.text).value_or(0) : 0;
    if (!is_side(number)) continue;
    if (side != nullptr && CoordinateIn(side->text) == cells / number) {
      return Cat("\"", side->key, "\" and \"", field.key, "\"");
    }
    side = &field;
  }
  return {};
}

void FailOnRival(Fields fields, const Field& best, RecordBuilder& builder) {
  for (const Field& field : fields) {
    if (&field != &best && field.name.role == best.name.role && !field.text.empty() &&
        field.name.fit == FieldName::Fit::kSure && field.distance == best.distance &&
        field.name.in_meta == best.name.in_meta && field.text != best.text) {
      builder.Fail(Cat("the record has both \"", best.key, "\" and \"", field.key, "\""));
    }
  }
}

}  // namespace

void StateLabels(Fields fields, std::string_view symbols, RecordBuilder& builder) {
  if (const Field* const id = BestField(fields, FieldRole::kId)) {
    builder.SetId(id->text);
    FailOnRival(fields, *id, builder);
  }
  const Field* const answer = BestField(fields, FieldRole::kAnswer);
  if (answer == nullptr) return;
  FailOnRival(fields, *answer, builder);
  const std::string_view text = FromAbsl(absl::StripAsciiWhitespace(ToAbsl(answer->text)));
  if (!text.empty() && !ReadPaintedAnswer(answer->text, symbols, builder)) {
    builder.SetAnswerText(text);
  }
  if (!builder.settings().wants_answers) return;
  if (!builder.settings().answer_field.empty()) {
    builder.SetAnswerField(AnswerField::kNamed);
  } else if (!text.empty() && HasReply(fields)) {
    builder.SetAnswerField(AnswerField::kAmbiguous);
  }
}

void StateQuestion(Fields fields, RecordBuilder& builder) {
  if (builder.failed()) return;
  const Settings& settings = builder.settings();
  for (const Field& field : fields) {
    if (IsSize(field) && !settings.shape) StateSize(field, builder);
    if (field.name.role == FieldRole::kBreak && !settings.breaks &&
        CoordinateIn(field.text).value_or(0) != 0) {
      builder.Fail(Cat(field.key.empty() ? "the number after the list" : Cat("\"", field.key, "\""),
                       " may be how many walls the route can break; give that with --break, or say "
                       "--break 0"));
    }
  }
  StateEnds(fields, builder);
}

bool StatesShape(Fields fields) { return std::ranges::any_of(fields, IsSize); }

std::optional<Shape> StatedShape(Fields fields, const Settings& settings) {
  if (settings.shape) return settings.shape;
  Sides stated;
  for (const bool lone : {false, true}) {
    for (const Field& field : fields) {
      if (!IsSize(field) || IsLoneSize(field) != lone) continue;
      const Sides sides = SidesIn(field, settings);
      if (!stated.rows) stated.rows = sides.rows;
      if (!stated.cols) stated.cols = sides.cols;
    }
  }
  if (!stated.rows || !stated.cols) return std::nullopt;
  return Shape{*stated.rows, *stated.cols};
}

int64_t FlatWidth(int64_t cells, Fields fields, RecordBuilder& builder) {
  const Settings& settings = builder.settings();
  const auto fail = [&](const auto&... cause) {
    builder.Fail(Cat("the flattened grid has ", cells, " cells, ", cause...));
    return 0;
  };
  Sides stated;
  if (settings.shape) stated = {settings.shape->rows, settings.shape->cols};
  for (const Field& field : fields) {
    if (!IsSize(field) || IsLoneSize(field)) continue;
    const Sides sides = SidesIn(field, settings);
    if (!stated.rows) stated.rows = sides.rows;
    if (!stated.cols) stated.cols = sides.cols;
  }
  if (!stated.rows && !stated.cols) {
    if (SquareSide(cells) == 0) return fail("which is not a square; give --shape R,C");
    const std::string keys = UnexplainedShape(cells, fields);
    return keys.empty() ? SquareSide(cells)
                        : fail("and ", keys, " may be its shape; give --shape R,C");
  }
  // The sides count cells, or else the rooms of a lattice.
  for (const int64_t scale : {1, 2}) {
    const auto side = [&](int64_t count) {
      return scale * std::clamp<int64_t>(count, 0, cells + 1) + scale - 1;
    };
    const int64_t known = side(stated.cols ? *stated.cols : *stated.rows);
    if (known < scale || cells % known != 0) continue;
    if (!stated.cols) return cells / known;
    if (!stated.rows || side(*stated.rows) == cells / known) return known;
  }
  const auto text = [](std::optional<int64_t> side) { return side ? Cat(*side) : "?"; };
  return fail("which is not ", settings.shape ? "--shape " : "its record's ", text(stated.rows),
              ",", text(stated.cols), settings.shape ? "" : "; give --shape R,C");
}

}  // namespace bitmaze
