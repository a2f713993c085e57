/* A Windows program for `check`: it knows only circles. Its first argument chooses how it misbehaves. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

static int read_circle(const char* line, const char* key, double circle[3]) {
  const char* shape = strstr(line, key);
  return shape != NULL &&
         sscanf(shape + strlen(key), " {\"type\": \"circle\", \"center\": [%lf, %lf], \"radius\": %lf",
                &circle[0], &circle[1], &circle[2]) == 3;
}

/* It and a child of its own never end. */
static void linger(void) {
  wchar_t line[MAX_PATH + 16] = L"\"";
  GetModuleFileNameW(NULL, line + 1, MAX_PATH);
  wcscat(line, L"\" sleep");
  STARTUPINFOW startup = {.cb = sizeof startup};
  PROCESS_INFORMATION child;
  if (CreateProcessW(NULL, line, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &child))
    fputs("started\n", stderr);
  fflush(stderr);
  Sleep(INFINITE);
}

int wmain(int count, wchar_t** words) {
  const wchar_t* mode = count > 1 ? words[1] : L"";
  if (wcscmp(mode, L"sleep") == 0) Sleep(INFINITE);
  if (wcscmp(mode, L"linger") == 0) linger();
  if (wcscmp(mode, L"crash") == 0) RaiseException(EXCEPTION_ACCESS_VIOLATION, 0, 0, NULL);
  /* Only words that arrive whole make it right. */
  const int flipped = count != 5 || wcscmp(words[2], L"a \"b\\\" \u4E2D") != 0 ||
                      wcscmp(words[3], L"") != 0 || wcscmp(words[4], L"c:\\my games\\") != 0;
  static char line[1 << 20];
  while (fgets(line, sizeof line, stdin) != NULL) {
    int id = 0;
    double a[3];
    double b[3];
    sscanf(line, "{\"id\": %d", &id);
    if (read_circle(line, "\"a\":", a) && read_circle(line, "\"b\":", b)) {
      const double apart = hypot(b[0] - a[0], b[1] - a[1]);
      const double scale = (flipped ? -1 : 1) / apart;
      printf("{\"id\": %d, \"colliding\": %s, \"normal\": [%.17g, %.17g], \"depth\": %.17g}\n", id,
             apart <= a[2] + b[2] ? "true" : "false", apart > 0 ? (b[0] - a[0]) * scale : 1.0,
             apart > 0 ? (b[1] - a[1]) * scale : 0.0, a[2] + b[2] - apart);
    } else {
      printf("{\"id\": %d, \"skip\": true}\n", id);
    }
    fflush(stdout);
  }
  return 0;
}
