#include "io/formats/json/json_parser.h"

#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "engine/cat.h"
#include "io/read/alphabet.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {
namespace {

using Json = simdjson::dom::element;
using JsonArray = simdjson::dom::array;

template <class T>
std::optional<T> As(Json value) {
  T result{};
  if (value.get(result) != simdjson::SUCCESS) return std::nullopt;
  return result;
}

bool AppendCell(Json cell, const Alphabet& alphabet, std::string& symbols) {
  if (const auto number = As<double>(cell)) {
    return alphabet.AppendNumber(*number == kJsonInfinity ? HUGE_VAL : *number, symbols);
  }
  if (const auto truth = As<bool>(cell)) return alphabet.AppendNumber(*truth ? 1 : 0, symbols);
  const std::optional<std::string_view> text = As<std::string_view>(cell);
  if (!text || CountCharacters(*text) != 1 || *text == "\n" || *text == "\r") return false;
  symbols += *text;
  return true;
}

// These two return the cause of a fault.
std::string AppendCells(JsonArray cells, int64_t row, const Alphabet& alphabet,
                        std::string& symbols) {
  int64_t col = 0;
  for (const Json cell : cells) {
    if (!AppendCell(cell, alphabet, symbols)) {
      return Cat("the cell at row ", row, ", column ", col, " is ", Brief(simdjson::minify(cell)),
                 ", not a whole number or one character");
    }
    ++col;
  }
  return {};
}

std::string AppendRow(Json row, int64_t number, const Alphabet& alphabet, std::string& symbols) {
  const auto fault = [&](const auto&... what) {
    return Cat("row ", number, " of the maze ", what...);
  };
  if (const auto cells = As<JsonArray>(row)) {
    return cells->size() == 0 ? fault("is empty") : AppendCells(*cells, number, alphabet, symbols);
  }
  std::optional<std::string_view> text = As<std::string_view>(row);
  if (!text) return fault("is ", Brief(simdjson::minify(row)), ", not a list or a string");
  if (text->ends_with('\n')) text->remove_suffix(1);  // From readlines().
  if (text->empty()) return fault("is empty");
  if (text->find('\n') != text->npos) return fault("has a line end in it");
  symbols += *text;
  return {};
}

}  // namespace

struct JsonParser::State {
  std::optional<Json> ParseJson(std::string_view text) {
    Json value;
    const simdjson::error_code error = dom.parse(text.data(), text.size(), false).get(value);
    if (error == simdjson::MEMALLOC || error == simdjson::CAPACITY) throw std::bad_alloc();
    return error == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
  }

  std::optional<Json> Parse(std::string_view text) {
    fault.reset();
    if (const std::optional<Json> value = ParseJson(text)) return value;
    fault = PythonToJson(text, rewritten);
    if (fault) return std::nullopt;
    const size_t size = rewritten.size();
    rewritten.append(simdjson::SIMDJSON_PADDING, ' ');
    return ParseJson({rewritten.data(), size});
  }

  simdjson::dom::parser dom;
  std::string rewritten;
  std::optional<SyntaxFault> fault;
};

JsonParser::JsonParser() = default;
JsonParser::~JsonParser() = default;

JsonParser::State& JsonParser::state() {
  if (!state_) state_ = std::make_unique<State>();
  return *state_;
}

// What a string holds is no fault of syntax: it matters only if the string is read.
std::optional<SyntaxFault> JsonParser::FaultIn(std::string_view value) {
  return state().ParseJson(value) ? std::nullopt : PythonToJson(value, state().rewritten);
}

std::optional<std::string_view> JsonParser::Unescape(std::string_view string) {
  const std::optional<Json> value = state().Parse(string);
  return value ? As<std::string_view>(*value) : std::nullopt;
}

std::string JsonParser::AsJson(std::string_view value) {
  const std::optional<Json> parsed = state().Parse(value);
  return parsed ? simdjson::minify(*parsed) : "";
}

std::string JsonParser::ReadSymbols(std::string_view list, bool folds, const Alphabet& alphabet,
                                    Symbols& symbols) {
  const std::optional<Json> value = state().Parse(list);
  if (state().fault) return state().fault->cause;
  if (!value) return "broken JSON: the maze has a bad escape, character or number";
  const std::optional<JsonArray> rows = As<JsonArray>(*value);
  if (!rows) {
    const bool has_numbered_rows = value->at_key("0").error() == simdjson::SUCCESS;
    return Cat(Brief(list), " is not a maze",
               has_numbered_rows    ? "; in pandas, save with orient=\"records\""
               : value->is_object() ? "; name a key within it with --field a.b"
                                    : "");
  }
  if (rows->size() == 0) return "the maze is empty";
  symbols.text.clear();
  const Json first = *rows->begin();
  const std::optional<std::string_view> text = As<std::string_view>(first);
  if (text ? folds && CountCharacters(*text) == 1 : !first.is_array()) {
    symbols.form = Symbols::Form::kFlat;
    return AppendCells(*rows, 0, alphabet, symbols.text);
  }
  symbols.form = text ? Symbols::Form::kRowsOfText : Symbols::Form::kRowsOfCells;
  int64_t number = 0;
  for (const Json row : *rows) {
    std::string cause = AppendRow(row, number++, alphabet, symbols.text);
    if (!cause.empty()) return cause;
    symbols.text += '\n';
  }
  return {};
}

std::string Brief(std::string_view value) {
  constexpr size_t kShown = 24;
  size_t size = std::min({value.size(), value.find_first_of("\r\n"), kShown});
  if (size == value.size()) return std::string(value);
  while (size > 0 && (static_cast<uint8_t>(value[size]) & 0xc0) == 0x80) --size;
  return Cat(value.substr(0, size), "...");
}

}  // namespace bitmaze
