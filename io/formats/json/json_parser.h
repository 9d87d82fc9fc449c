// simdjson, for JSON and for values as Python prints them. Only one source file includes it, since
// it is slow to compile.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/formats/json/python_literal.h"

namespace bitmaze {

class Alphabet;

// One thread uses it at a time. 128 bytes after each text must be readable.
class JsonParser {
 public:
  JsonParser();
  ~JsonParser();

  std::optional<SyntaxFault> FaultIn(std::string_view value);
  // The content of a quoted string. It lasts until the next call.
  std::optional<std::string_view> Unescape(std::string_view string);
  // The value as strict JSON with no spaces; empty if it is broken.
  std::string AsJson(std::string_view value);

  struct Symbols {
    enum class Form : uint8_t { kFlat, kRowsOfCells, kRowsOfText };
    std::string text;  // A line end follows each row.
    Form form = Form::kFlat;
  };
  // The symbols of a maze that is a list, or the cause for which it has none. With `folds`,
  // strings of one character are a flattened grid, and otherwise a column.
  std::string ReadSymbols(std::string_view list, bool folds, const Alphabet& alphabet,
                          Symbols& symbols);

 private:
  struct State;
  State& state();

  std::unique_ptr<State> state_;  // Made when first needed.
};

// The start of a value, for a message.
std::string Brief(std::string_view value);

}  // namespace bitmaze
