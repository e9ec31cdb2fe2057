<?php
/** Makes each word of the code that is no constant stand for its own text, as it did before PHP 8. */
function antgolf_define_words(string $code): void {
  preg_match_all('/[a-z_\x80-\xff][\w\x80-\xff]*/i', $code, $words);
  foreach ($words[0] as $word) defined($word) || define($word, $word);
}
