$f=2;$f++while$_%$f;$_=$f
