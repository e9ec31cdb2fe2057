/* No header is included, as an entry may use any name that one would declare. */
static char antgolf_heap[1 << 28], *antgolf_free = antgolf_heap, *antgolf_line;
static struct { char *start; long count; } antgolf_lists[1 << 20], *antgolf_list = antgolf_lists;
static int antgolf_is(const char *type, const char *name) {
  return !__builtin_strncmp(type, name, __builtin_strlen(name));
}
static int antgolf_size(const char *type, int depth) {
  if (depth || antgolf_is(type, "long") || antgolf_is(type, "double")) return 8;
  return antgolf_is(type, "char") ? 1 : 4;
}
static int antgolf_depth(const char *type) {
  return *type ? (*type == '*') + antgolf_depth(type + 1) : 0;
}
/* With zeros after it, into which an entry may grow. */
static char *antgolf_allot(long count, int size) {
  antgolf_list->count = count;
  antgolf_list++->start = antgolf_free;
  antgolf_free += (count * size + (antgolf_list - antgolf_lists < 99 ? 1 << 16 : 64)) & ~15;
  return antgolf_list[-1].start;
}
static void antgolf_take(void *place, const char *type, int depth) {
  extern long strtol(const char *, char **, int);
  extern double strtod(const char *, char **);
  while (__builtin_strchr(" ()]", *antgolf_line)) antgolf_line++;
  char kind = *antgolf_line++, *start = antgolf_line, byte[3] = "";
  long count = 0, whole = 0;
  double real = 0;
  if (kind == '[') {
    for (int level = 1; level; start++)
      count += level == 1 && *start == ' ' && start[1] != ']', level += (*start == '[') - (*start == ']');
    int size = antgolf_size(type, depth - 1);
    char *items = *(char **)place = antgolf_allot(count, size);
    for (long at = 0; at < count; at++) antgolf_take(items + at * size, type, depth - 1);
    return;
  }
  count = __builtin_strcspn(start, " ");
  antgolf_line += count;
  *antgolf_line++ = 0;
  if (kind == 's') {
    char *text = depth ? *(char **)place = antgolf_allot(count / 2, 1) : place;
    for (long at = 0; at < (depth ? count / 2 : 1); at++)
      text[at] = strtol(__builtin_memcpy(byte, start + 2 * at, 2), 0, 16);
    return;
  }
  real = strtod(start, 0), whole = strtol(start, 0, 10);
  if (antgolf_is(type, "double")) *(double *)place = real;
  else if (antgolf_is(type, "float")) *(float *)place = real;
  else __builtin_memcpy(place, &whole, antgolf_size(type, 0));
}
static void antgolf_show(void *place, const char *type, int depth) {
  if (depth && !*(char **)place) __builtin_printf(" z");
  else if (depth == 1 && antgolf_is(type, "char")) {
    __builtin_printf(" s");
    for (unsigned char *at = *(unsigned char **)place; *at; at++) __builtin_printf("%02x", *at);
  } else if (depth) {
    __builtin_printf(" [");
    for (int list = 0; list < antgolf_list - antgolf_lists; list++)
      for (long at = 0; antgolf_lists[list].start == *(char **)place && at < antgolf_lists[list].count; at++)
        antgolf_show(*(char **)place + at * antgolf_size(type, depth - 1), type, depth - 1);
    __builtin_printf(" ]");
  } else if (antgolf_is(type, "double")) __builtin_printf(" d%.17g", *(double *)place);
  else if (antgolf_is(type, "float")) __builtin_printf(" f%.9g", *(float *)place);
  else if (antgolf_is(type, "long")) __builtin_printf(" n%ld", *(long *)place);
  else if (antgolf_is(type, "unsigned")) __builtin_printf(" n%u", *(unsigned *)place);
  else if (antgolf_is(type, "char")) __builtin_printf(" s%02x", *(unsigned char *)place);
  else __builtin_printf(" n%d", *(int *)place);
}
static void antgolf_call(void);
int main(void) {
  extern int getchar(void);
  extern void srand(unsigned), srand48(long);
  /* A function may take it that the generator was seeded. */
  extern int getentropy(void *, unsigned long);
  unsigned seed;
  getentropy(&seed, sizeof seed), srand(seed), srand48(seed);
  for (int byte; (byte = getchar()) >= ' ';) *antgolf_free++ = byte;
  antgolf_free = antgolf_heap + ((antgolf_free - antgolf_heap + 64) & ~15);
  antgolf_line = __builtin_strchr(antgolf_heap, ' ');
  antgolf_call();
  __builtin_printf(" ]\n");
  return 0;
}
#define ANTGOLF_TYPE(value) _Generic(value, char: "char", unsigned: "unsigned", long: "long", \
  long long: "long", unsigned long: "long", unsigned long long: "long", float: "float", \
  double: "double", char *: "char*", const char *: "char*", int *: "int*", default: "int")
#define ANTGOLF_TAKE(type, name) type name; antgolf_take(&name, #type, antgolf_depth(#type))
#define ANTGOLF_SHOW(type, name) antgolf_show(&name, #type, antgolf_depth(#type))
#define ANTGOLF_CALL(returns, ...) \
  __auto_type antgolf_result = __builtin_choose_expr( \
    __builtin_types_compatible_p(__typeof__((__VA_ARGS__)), void), ((__VA_ARGS__), (char *)0), (__VA_ARGS__)); \
  char *antgolf_text = (char *)(long)antgolf_result, *antgolf_type = ANTGOLF_TYPE(antgolf_result); \
  __builtin_printf("\x1e\x1e" "b%d", !!antgolf_result); \
  if (antgolf_is(returns, "char*")) antgolf_show(&antgolf_text, "char*", 1); \
  else if (sizeof antgolf_result < 4 && !antgolf_is(antgolf_type, "char")) __builtin_printf(" n%d", antgolf_result); \
  else antgolf_show(&antgolf_result, antgolf_type, antgolf_depth(antgolf_type)); \
  __builtin_printf("\x1e\x1e[")
