#include "app/jobs/resume/stored_statistics.h"

#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/errors.h"

namespace bitmaze {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class Number>
std::span<Number> AsList(Number& number) {
  return {&number, 1};
}
template <class Number, size_t kSize>
std::span<Number> AsList(std::span<Number, kSize>& numbers) {
  return numbers;
}

}  // namespace

std::string EncodeStatistics(const Statistics& statistics) {
  std::string bytes;
  const auto put = [&](std::span<const int64_t> numbers) {
    bytes.append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
  };
  ForEachStoredGroup(statistics, [&](const char*, auto&... values) { (put(AsList(values)), ...); });
  return bytes;
}

Statistics DecodeStatistics(std::string_view bytes) {
  Statistics statistics;
  const auto take = [&](std::span<int64_t> numbers) {
    if (bytes.size() < numbers.size_bytes()) throw UsageError("these statistics are damaged");
    std::memcpy(numbers.data(), bytes.data(), numbers.size_bytes());
    bytes.remove_prefix(numbers.size_bytes());
  };
  ForEachStoredGroup(statistics,
                     [&](const char*, auto&... values) { (take(AsList(values)), ...); });
  return statistics;
}

}  // namespace bitmaze
