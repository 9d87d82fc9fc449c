#include "io/read/messages.h"

#include <algorithm>
#include <cstdio>

#include "engine/cat.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {

size_t PrintableSize(std::string_view text) {
  const auto [code, size] = FirstCharacter(text);
  const bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);
  const bool turns_text = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return is_control || turns_text || code >= Character::kBroken ? 0 : size;
}

std::string EscapedByte(char byte) {
  return Cat("\\x", absl::Hex(static_cast<uint8_t>(byte), absl::kZeroPad2));
}

std::string Printable(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  while (!text.empty()) {
    const size_t size = PrintableSize(text);
    safe += size > 0 ? text.substr(0, size) : std::string_view(EscapedByte(text[0]));
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  return safe;
}

void Tell(std::string_view text) {
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stderr);
}

void Complain(const Record& record, std::string_view cause, Batch& batch) {
  const Origin& origin = *record.origin;
  std::string place = origin.file.empty() ? origin.source : origin.file;
  if (record.line > 0) {
    place += Cat(":", record.line);
  } else if (record.index > 0) {
    place += Cat(": index ", record.index);
  }
  batch.messages.Append(Printable(Cat(place, ": ", cause)));
  batch.messages.Append('\n');
}

void Account(const Record& record, const Result& result, Batch& batch) {
  Statistics& statistics = batch.statistics;
  ++statistics.by_status[static_cast<size_t>(result.status)];
  if (!result.kernel.empty()) statistics.solve_times.Add(std::max<int64_t>(result.time_ns, 0));
  if (result.status == Status::kBlocked && record.wall_digit_assumed) {
    ++statistics.blocked_digit_mazes;
  }
  if (!result.error.empty()) Complain(record, result.error, batch);
}

}  // namespace bitmaze
