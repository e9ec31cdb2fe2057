<?php
/** @param mixed $value */
function antgolf_show($value, int $most): string {
  if ($value === null) return "z";
  if (is_bool($value)) return $value ? "b1" : "b0";
  if (is_int($value) || is_float($value)) return "n" . var_export($value, true);
  if (!is_iterable($value)) return "s" . bin2hex("$value");
  $items = ["["];
  foreach ($value as $item) if (array_push($items, antgolf_show($item, $most)) > $most) break;
  return implode(" ", $items) . " ]";
}
function antgolf_call(callable $function): void {
  $tokens = explode(" ", trim(fgets(STDIN)));
  [$most, $stack, $items] = [(int) array_shift($tokens), [], []];
  foreach ($tokens as $token) {
    if (in_array($token, ["(", "["], true)) [$stack[], $items] = [$items, []];
    elseif (in_array($token, [")", "]"], true)) [$list, $items, $items[]] = [$items, array_pop($stack), $items];
    else $items[] = $token[0] == "s" ? hex2bin(substr($token, 1)) : 0 + substr($token, 1);
  }
  foreach ($items as &$group) $function = $function(...$group);
  $shown = antgolf_show((bool) $function, $most) . " " . antgolf_show($function, $most);
  echo "\x1e\x1e$shown\x1e\x1e", antgolf_show(array_merge(...$items), $most), "\n";
}
[$antgolf_code, $antgolf_name] = [hex2bin("«hex»"), '«function»'];
if (in_array('«call»', ["get", "bare-words-function"])) {
  require_once "words.php";
  antgolf_define_words($antgolf_code);
}
if ('«call»' == "get") {
  antgolf_call(function (...$_arguments) use ($antgolf_code): void {
    // Inputs that are asked for by name take the names in order of first use.
    preg_match_all('/\$_GET\[["\']?([a-z]\w*)/i', $antgolf_code, $_names);
    $_names = array_unique($_names[1]);
    $_GET = count($_names) == count($_arguments) ? array_combine($_names, $_arguments) : $_arguments;
    eval(strpos($antgolf_code, "<?") === false ? $antgolf_code : "?>$antgolf_code");
  });
} elseif ($antgolf_name) {
  eval(preg_replace('/^<\?(php)?/', "", $antgolf_code) . ";");
  antgolf_call(${ltrim($antgolf_name, '$')} ?? $antgolf_name);
} else {
  antgolf_call(function_exists($antgolf_code) ? $antgolf_code : eval("return $antgolf_code;"));
}
