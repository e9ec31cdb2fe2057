#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <unistd.h>
#include <vector>
namespace antgolf {
char *token;
void next() { do token = strtok(nullptr, " "); while (token && strchr("()", *token)); }
template <class T> void take(T &number) { number = *token == 'i' ? strtol(token + 1, 0, 10) : 0; if (*token == 'f') number = atof(token + 1); next(); }
void take(std::string &text) {
  for (char *at = token + 1; *at; at += 2) text += std::stoi(std::string(at, 2), nullptr, 16);
  next();
}
void take(char &letter) { std::string text; take(text); letter = text[0]; }
void take(char *&letters) { auto text = new std::string; take(*text); text->reserve(1 << 16); letters = text->data(); }
template <class T> void take(T *&items);
template <class T> void take(std::vector<T> &items) {
  for (next(); *token != ']';) take(items.emplace_back());
  next();
}
template <class T> void take(T *&items) { auto list = new std::vector<T>; take(*list); list->emplace_back(); items = list->data(); }
template <class T> void show(const T &value) {
  if constexpr (std::is_same_v<T, bool>) printf(" b%d", value);
  else if constexpr (std::is_same_v<T, char>) show(std::string(1, value));
  else if constexpr (std::is_integral_v<T>) printf(" n%s", std::to_string(value).c_str());
  else if constexpr (std::is_floating_point_v<T>) printf(" %c%.17g", sizeof value > 4 ? 'd' : 'f', (double)value);
  else if constexpr (std::is_convertible_v<T, std::string>) {
    printf(" s");
    for (unsigned char byte : std::string(value)) printf("%02x", byte);
  } else if constexpr (requires { value.begin(); }) {
    printf(" [");
    for (const auto &item : value) show(item);
    printf(" ]");
  } else if constexpr (requires { value.second; }) printf(" ["), show(value.first), show(value.second), printf(" ]");
  else printf(" z");
}
template <class F> void call(F function) {
  if constexpr (std::is_void_v<decltype(function())>) function(), printf("\x1e\x1e" "b0 z");
  else {
    auto result = function();
    if constexpr (requires { !result; }) printf("\x1e\x1e" "b%d", !!result);
    else printf("\x1e\x1e" "b1");
    show(result);
  }
}
void start() {
  unsigned seed;
  getentropy(&seed, sizeof seed), srand(seed);
  auto line = new std::string;
  for (int byte; (byte = getchar()) >= ' ';) *line += byte;
  strtok(line->data(), " "), next();
}
template <class... T> void finish(const T &...arguments) {
  printf("\x1e\x1e[");
  (show(arguments), ...);
  printf(" ]\n");
}
}
