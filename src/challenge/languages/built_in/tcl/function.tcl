proc antgolf_text {hex} { encoding convertfrom utf-8 [binary decode hex $hex] }
proc antgolf_arguments {} {
  set stack {}
  set items {}
  foreach token [lrange [split [gets stdin]] 2 end-1] {
    set rest [string range $token 1 end]
    switch -- [string index $token 0] {
      \[ { lappend stack $items; set items {} }
      \] { set items [list {*}[lindex $stack end] $items]; set stack [lrange $stack 0 end-1] }
      s { lappend items [antgolf_text $rest] }
      default { lappend items $rest }
    }
  }
  return $items
}
set antgolf_code [antgolf_text {«hex»}]
if {{«function»} ne {}} {
  eval $antgolf_code
  set antgolf_code {«function»}
} elseif {[string index $antgolf_code 0] eq "\{"} {
  set antgolf_code "apply $antgolf_code"
}
set antgolf_result [eval $antgolf_code [antgolf_arguments]]
puts "\u001e\u001ez s[binary encode hex [encoding convertto utf-8 $antgolf_result]]"
