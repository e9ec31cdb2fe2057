#!/bin/sh
quickly() {
  tool=$1
  shift
  "$tool" -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g "$@"
}
quickly javac -encoding UTF-8 -nowarn -proc:none -d . ./*.java || exit
if [ -f AntgolfMain.class ]; then
  echo AntgolfMain >main-class
  exit
fi
# Golfers name the main class as they like, so it is looked for among the compiled classes.
(echo Main.class && find . -name '*.class' | sort) | while read -r class; do
  if grep -qs main "$class" && quickly javap "$class" | grep -qE 'void main\((java.lang.String(\[\]|\.\.\.))?\)'; then
    class=${class#./}
    echo "${class%.class}" | tr / . >main-class
    break
  fi
done
[ -f main-class ] && exit
echo 'no class with a main method was found' >&2
exit 125
