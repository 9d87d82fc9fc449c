#include <bitmaze/bitmaze.h>

#include <iostream>

int main() {
  const auto rows = bitmaze::SolveText("S.#\n..E\n\nS#E\n", {{"columns", "status,length,path"}});
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::cout << rows.Text("status", row) << ' ' << rows.Integer("length", row).value() << ' '
              << rows.Text("path", row) << '\n';
  }
}
