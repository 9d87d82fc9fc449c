#include "app/jobs/memory/table.h"

#include <algorithm>

namespace bitmaze {

void TableColumn::BecomeReal() {
  if (kind == Kind::kReal) return;
  kind = Kind::kReal;
  for (int64_t& value : values) value = AsReal(value);
}

void TableColumn::AddReal(double value) {
  BecomeReal();
  values.push_back(std::bit_cast<int64_t>(value));
}

void TableColumn::AddWord(std::string_view word) {
  constexpr int64_t kRemembered = 6;
  const auto count = static_cast<int64_t>(ends.size());
  for (int64_t number = count - 1; number >= std::max<int64_t>(0, count - kRemembered); --number) {
    if (Word(number) == word) return values.push_back(number);
  }
  text += word;
  ends.push_back(static_cast<int64_t>(text.size()));
  values.push_back(count);
}

void TableColumn::Take(TableColumn& other) {
  if (kind == Kind::kReal || other.kind == Kind::kReal) {
    BecomeReal();
    other.BecomeReal();
  }
  if (HoldsWords()) {
    for (int64_t& number : other.values) number += static_cast<int64_t>(ends.size());
    for (const int64_t end : other.ends) ends.push_back(end + static_cast<int64_t>(text.size()));
    text += other.text;
  }
  values.insert(values.end(), other.values.begin(), other.values.end());
  other.values.clear();
  other.text.clear();
  other.ends.clear();
}

}  // namespace bitmaze
