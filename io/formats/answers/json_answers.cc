#include "io/formats/answers/json_answers.h"

#include <simdjson.h>

#include "io/formats/answers/answer_text.h"
#include "io/formats/json/python_literal.h"

namespace bitmaze {
namespace {

// A list of strings, which is moves or the rows of a painted grid, becomes lines.
std::string AnswerFieldText(simdjson::dom::element value) {
  std::string_view text;
  if (value.is_null()) return {};
  if (value.get(text) == simdjson::SUCCESS) return std::string(text);
  simdjson::dom::array list;
  if (value.get(list) != simdjson::SUCCESS || list.size() == 0) return simdjson::minify(value);
  std::string lines;
  for (const simdjson::dom::element item : list) {
    if (item.get(text) != simdjson::SUCCESS) return simdjson::minify(value);
    lines.append(text).push_back('\n');
  }
  return lines;
}

// A list of cells or of moves, or an empty one.
bool HoldsOneAnswer(simdjson::dom::array list) {
  std::vector<std::string_view> strings;
  size_t cells = 0;
  for (const simdjson::dom::element item : list) {
    std::string_view text;
    simdjson::dom::array pair;
    if (item.get(text) == simdjson::SUCCESS) {
      strings.push_back(text);
    } else if (item.get(pair) == simdjson::SUCCESS && pair.size() == 2 && pair.at(0).is_number()) {
      ++cells;
    } else {
      return false;
    }
  }
  return strings.empty() || (cells == 0 && IsOneRoute(strings));
}

// The number or simple string after "key": in text that is not JSON.
std::string_view ValueAfterKey(std::string_view object, std::string_view key) {
  size_t at = object.find(Cat("\"", key, "\""));
  if (at == object.npos) return {};
  at = object.find_first_not_of(": \t", at + key.size() + 2);
  if (at == object.npos) return {};
  const bool quoted = object[at] == '"';
  object.remove_prefix(at + (quoted ? 1 : 0));
  // A value that runs to the end of the line may have been cut short.
  const size_t end = object.find_first_of(quoted ? "\"" : ", }");
  return end == object.npos ? std::string_view() : object.substr(0, end);
}

}  // namespace

struct JsonAnswerReader::Parser {
  template <class Value>
  bool Parse(std::string_view text, Value& value) {
    if (dom.parse(text.data(), text.size()).get(value) == simdjson::SUCCESS) return true;
    rewritten.clear();
    return !PythonToJson(text, rewritten) && dom.parse(rewritten).get(value) == simdjson::SUCCESS;
  }

  simdjson::dom::parser dom;
  std::string rewritten;
};

JsonAnswerReader::JsonAnswerReader() : parser_(std::make_unique<Parser>()) {}
JsonAnswerReader::~JsonAnswerReader() = default;

void JsonAnswerReader::Read(std::string_view object, AnswerRow& row) {
  simdjson::dom::object fields;
  if (!parser_->Parse(object, fields)) {
    row.fault = "is not valid JSON";
    for (const auto key :
         {AnswerRow::kQuery, AnswerRow::kIndex, AnswerRow::kId, AnswerRow::kSource}) {
      row.fields[key] = ValueAfterKey(object, AnswerRow::NameOf(key));
    }
    return;
  }
  bool has_answer = false;
  for (const auto [name, value] : fields) {
    const std::optional<AnswerRow::Field> field = AnswerRow::FieldNamed(name);
    if (field) row.fields[*field] = AnswerFieldText(value);
    has_answer = has_answer || field >= AnswerRow::kPath;
  }
  if (!has_answer) row.fault = "has no key named length, path or answer";
}

std::optional<std::string> JsonAnswerReader::ListAsLines(std::string_view text) {
  simdjson::dom::array list;
  if (!parser_->Parse(text, list)) return std::nullopt;
  if (HoldsOneAnswer(list)) {
    return Cat(text.substr(0, text.find('[')), "{\"answer\":", simdjson::minify(list), "}");
  }
  std::string lines;
  for (const simdjson::dom::element item : list) {
    const std::string json = simdjson::minify(item);
    lines += item.is_object() ? json : Cat("{\"answer\":", json, "}");
    lines += '\n';
  }
  return lines;
}

}  // namespace bitmaze
