#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace bitmaze {

// With its dot, in lower case: ".png". Empty if there is none.
std::string ExtensionOf(const std::string& path);

// Throws UsageError if the extension of an output promises a well-known format that is not among
// the `written`. `offer` starts the message: "--distances writes .npy".
void RequireExtension(const std::string& path, std::initializer_list<std::string_view> written,
                      std::string_view offer);

}  // namespace bitmaze
