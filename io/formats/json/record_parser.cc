#include "io/formats/json/record_parser.h"

#include <simdjson.h>

#include <algorithm>
#include <string>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/field_names.h"
#include "io/formats/json/grid_string.h"
#include "io/formats/json/python_literal.h"
#include "io/formats/json/quick_record.h"
#include "io/formats/json/record_parts.h"
#include "io/read/bytes/encoding.h"
#include "io/read/cursor.h"

namespace bitmaze {

using namespace json_dom;

class RecordParser::State {
 public:
  State(const Settings& settings, const Alphabet& alphabet, JsonDialect dialect)
      : settings_(settings), alphabet_(alphabet), dialect_(dialect) {}

  void Read(std::string_view text, int64_t line, std::string_view field, RecordBuilder& builder) {
    builder.Begin(settings_, line);
    const std::optional<Json> value = Parse(text, line, builder);
    if (!value) return;
    if (value->is_object()) return ReadObject(*value, line, field, builder);
    ReadGrid(*value, settings_.shape.has_value(), alphabet_, builder);
  }

  void ReadCell(std::string_view text, int64_t line, std::optional<Shape> stated,
                RecordBuilder& builder) {
    builder.Begin(settings_, line);
    if (const auto value = Parse(text, line, builder))
      ReadGrid(*value, true, alphabet_, builder, stated);
  }

 private:
  std::optional<Json> Parse(std::string_view text, int64_t line, RecordBuilder& builder) {
    Json value;
    if (parser_.parse(text.data(), text.size(), false).get(value) == simdjson::SUCCESS)
      return value;
    if (const auto fault = PythonToJson(text, text_)) {
      builder.Fail(fault->cause,
                   line + std::count(text.begin(), text.begin() + fault->offset, '\n'));
      return std::nullopt;
    }
    const size_t size = text_.size();
    text_.append(simdjson::SIMDJSON_PADDING, ' ');
    const simdjson::error_code error = parser_.parse(text_.data(), size, false).get(value);
    if (error == simdjson::SUCCESS) return value;
    if (error == simdjson::MEMALLOC || error == simdjson::CAPACITY) {
      builder.Refuse(Refusal::kLimit, "the record is too large to parse in memory");
    } else if (error == simdjson::UTF8_ERROR) {
      builder.Fail("broken JSON: the text is not UTF-8");
    } else if (error == simdjson::NUMBER_ERROR) {
      builder.Fail("broken JSON: a number is out of range");
    } else {
      builder.Fail("broken JSON: a string has a bad escape or a control character");
    }
    return std::nullopt;
  }

  void ReadObject(Json object, int64_t line, std::string_view field, RecordBuilder& builder) {
    const DomFields fields(object);
    if (dialect_ != nullptr) {
      own_settings_ = settings_;
      if (const auto record = dialect_(fields, own_settings_)) {
        builder.Begin(own_settings_, line);
        return ReadDatasetRecord(fields, *record, field.empty() ? record->maze : field, builder);
      }
    }
    RecordParts parts;
    std::string_view key = field;
    // What stands beside the maze comes before what stands at the top.
    if (const auto parent = ParentOf(object, key)) parts.Gather(*parent, key, true);
    if (key.size() != field.size()) parts.Gather(object, key, false);

    if (const auto& id = parts[FieldRole::kId]) builder.SetId(TextOf(id->value));
    if (!parts.fault().empty()) return builder.Fail(parts.fault());
    const auto& maze = parts[FieldRole::kMaze];
    if (!maze) return FailWithoutMaze(field, builder);
    ReadGrid(maze->value, true, alphabet_, builder, parts.StatedShape());
    using enum FieldRole;
    if (const auto& xy = parts[kEndAsXy]; xy && !(settings_.from && settings_.to))
      builder.Fail(XyCause(xy->key));
    if (const auto start = parts.End(kStart, kStartRow, kStartCol, builder))
      builder.SetStart(*start);
    if (const auto goal = parts.End(kGoal, kGoalRow, kGoalCol, builder)) builder.SetGoal(*goal);
    if (parts.has_numbered_ends()) builder.ForbidCorners();
    if (const auto& answer = parts[FieldRole::kAnswer]) ReadAnswer(answer->value, builder);
  }

  void ReadDatasetRecord(const DomFields& fields, const DatasetRecord& record,
                         std::string_view field, RecordBuilder& builder) {
    if (const auto id = fields.Find("id"); id && !id->is_null()) builder.SetId(TextOf(*id));
    const std::optional<Json> maze = fields.Find(field);
    if (!maze) return FailWithoutMaze(field, builder);
    try {
      ReadGrid(*maze, true, Alphabet(own_settings_), builder);
    } catch (const UsageError& error) {
      builder.Fail(Cat("with the record's own symbols, ", error.what()));
    }
    if (!record.refusal.empty()) builder.Fail(record.refusal);
    if (const auto answer = fields.Find(record.answer); answer && !answer->is_null()) {
      ReadAnswer(*answer, builder);
    }
  }

  static void FailWithoutMaze(std::string_view field, RecordBuilder& builder) {
    builder.Fail(field.empty() ? "the record has no \"maze\", \"grid\", \"maps\" or \"matrix\"; "
                                 "name the maze's key with --field"
                               : Cat("the record has no \"", field, "\", which --field names"));
  }

  // Lasts until the next call.
  std::string_view TextOf(Json value) {
    if (const auto text = As<std::string_view>(value)) return *text;
    text_.clear();
    if (const auto number = WholeNumber(value)) {
      absl::StrAppend(&text_, *number);
    } else {
      text_ = simdjson::minify(value);
    }
    return text_;
  }

  void ReadAnswer(Json value, RecordBuilder& builder) {
    const std::optional<JsonArray> list = As<JsonArray>(value);
    const bool has_words = list && list->size() > 0 && (*list->begin()).is_string();
    if (has_words) {
      // The rows of a painted grid, or moves.
      text_.clear();
      for (const Json item : *list) {
        if (!text_.empty()) text_ += '\n';
        text_ += As<std::string_view>(item).value_or("?");
      }
    }
    const std::string_view text = has_words ? text_ : TextOf(value);
    if (text.empty() || ReadPaintedAnswer(text, Symbols(), builder)) return;
    if (has_words) std::replace(text_.begin(), text_.end(), '\n', ' ');
    builder.SetAnswerText(text);
  }

  std::string_view Symbols() const { return {symbols_.data(), symbols_size_}; }

  void ReadGrid(Json value, bool flat, const Alphabet& alphabet, RecordBuilder& builder,
                std::optional<Shape> stated = {}) {
    symbols_.clear();
    symbols_size_ = 0;
    const std::optional<JsonArray> rows = As<JsonArray>(value);
    bool has_rows = false;
    if (const auto text = As<std::string_view>(value)) {
      symbols_ = *text;
      flat = flat || text->find('\n') != std::string_view::npos;
    } else if (!rows) {
      const char* const advice = MemberOf(value, "0") ? "; in pandas, save with orient=\"records\""
                                 : value.is_object()  ? "; name a key within it with --field a.b"
                                                      : "";
      return builder.Fail(Cat(Brief(value), " is not a maze", advice));
    } else if (rows->size() == 0) {
      return builder.Fail("the maze is empty");
    } else if (IsFlat(*rows)) {
      AppendCells(*rows, 0, builder);
    } else {
      has_rows = true;
      AppendRows(*rows, builder);
    }
    if (!has_rows && !flat) {
      builder.Fail("a maze is a list of rows; if this is a flattened grid, give --shape R,C");
    }
    if (builder.failed()) return;
    symbols_size_ = symbols_.size();
    symbols_.append(Cursor::kPadding, '\0');
    if (has_rows || !symbols_.starts_with('[') || alphabet.Of('[').named) {
      const bool is_text = !rows || (has_rows && (*rows->begin()).is_string());
      const std::string_view cells =
          is_text ? WithoutSeparators(Symbols(), alphabet, builder, text_) : Symbols();
      if (builder.failed()) return;
      return has_rows ? ReadRowLines(cells, alphabet, builder)
                      : ReadGridString(cells, stated, alphabet, builder);
    }
    if (ReadQuickRecord(Symbols(), true, "", alphabet, builder, text_) != symbols_size_) {
      builder.Fail("the maze is a string that holds no plain list of rows; store it as a list");
    }
  }

  // Strings of one character are a column, unless --shape folds them.
  bool IsFlat(JsonArray items) const {
    const Json first = *items.begin();
    const std::optional<std::string_view> text = As<std::string_view>(first);
    if (!text) return !first.is_array();
    return settings_.shape && CountCharacters(*text) == 1;
  }

  void AppendRows(JsonArray rows, RecordBuilder& builder) {
    int64_t number = 0;
    for (const Json row : rows) {
      const size_t size = symbols_.size();
      if (const auto cells = As<JsonArray>(row)) {
        AppendCells(*cells, number, builder);
      } else if (auto text = As<std::string_view>(row)) {
        if (text->ends_with('\n')) text->remove_suffix(1);  // From readlines().
        if (text->find('\n') != std::string_view::npos) {
          builder.Fail(Cat("row ", number, " of the maze has a line end in it"));
        }
        symbols_ += *text;
      } else {
        builder.Fail(
            Cat("row ", number, " of the maze is ", Brief(row), ", not a list or a string"));
      }
      if (symbols_.size() == size) builder.Fail(Cat("row ", number, " of the maze is empty"));
      if (builder.failed()) return;
      symbols_ += '\n';
      ++number;
    }
  }

  void AppendCells(JsonArray cells, int64_t row, RecordBuilder& builder) {
    int64_t col = 0;
    for (const Json cell : cells) {
      if (const auto digit = WholeNumber(cell); digit && *digit >= 0 && *digit <= 9) {
        symbols_ += static_cast<char>('0' + *digit);
      } else if (const auto truth = As<bool>(cell)) {
        symbols_ += *truth ? '1' : '0';
      } else if (const auto text = As<std::string_view>(cell);
                 text && CountCharacters(*text) == 1 && *text != "\n" && *text != "\r") {
        symbols_ += *text;
      } else {
        return builder.Fail(Cat("the cell at row ", row, ", column ", col, " is ", Brief(cell),
                                ", not one digit or one character"));
      }
      ++col;
    }
  }

  const Settings& settings_;
  const Alphabet& alphabet_;
  const JsonDialect dialect_;
  Settings own_settings_;  // With the conventions of the dataset's current record.
  simdjson::dom::parser parser_;
  std::string text_;
  std::string symbols_;  // Of the current maze, and then padding.
  size_t symbols_size_ = 0;
};

RecordParser::RecordParser(const Settings& settings, const Alphabet& alphabet, JsonDialect dialect)
    : state_(std::make_unique<State>(settings, alphabet, dialect)) {}

RecordParser::~RecordParser() = default;

void RecordParser::Read(std::string_view text, int64_t line, std::string_view field,
                        RecordBuilder& builder) {
  state_->Read(text, line, field, builder);
}

void RecordParser::ReadCell(std::string_view text, int64_t line, std::optional<Shape> stated,
                            RecordBuilder& builder) {
  state_->ReadCell(text, line, stated, builder);
}

}  // namespace bitmaze
