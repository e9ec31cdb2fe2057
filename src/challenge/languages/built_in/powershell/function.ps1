function Read-AntgolfText([string] $hex) { [Text.Encoding]::UTF8.GetString([Convert]::FromHexString($hex)) }
function Show-AntgolfValue([object] $value) {
  if ($null -eq $value) { '['; ']' }
  elseif ($value -is [bool]) { 'b' + [int]$value }
  elseif ($value -is [double]) { 'r' + $value.ToString('R') }
  elseif ($value -is [Collections.IEnumerable] -and $value -isnot [string]) {
    '['; foreach ($item in $value) { Show-AntgolfValue $item }; ']'
  }
  else { 's' + [Convert]::ToHexString([Text.Encoding]::UTF8.GetBytes("$value")) }
}
function Read-AntgolfArguments([string] $line) {
  [Collections.Stack] $stack = [Collections.Stack]::new()
  [object[]] $items = @()
  switch -regex ($line.Split(' ')) {
    '^[(\[]' { $stack.Push($items); $items = @() }
    '^]' { $items = $stack.Pop() + , $items }
    '^s' { $items += Read-AntgolfText $_.Substring(1) }
    '^[if]' { $items += 0 + $_.Substring(1) }
  }
  , $items
}
function Invoke-AntgolfEntry([string] $antgolfLine) {
  [object[]] $antgolfArguments = Read-AntgolfArguments $antgolfLine
  [string] $antgolfPipe = '$args[0] | ' * ('«call»' -eq 'piped')
  [object] $antgolfEntry = [scriptblock]::Create($antgolfPipe * !'«function»' + (Read-AntgolfText '«hex»'))
  if ('«function»') { . $antgolfEntry; $antgolfEntry = if ($antgolfPipe) { { $args[0] | & '«function»' } } else { '«function»' } }
  [object] $antgolfResult = & $antgolfEntry @antgolfArguments
  if ($antgolfResult -is [scriptblock]) { $antgolfResult = & $antgolfResult @antgolfArguments }
  [Console]::Write("`u{1e}`u{1e}b$([int][bool]$antgolfResult) $((Show-AntgolfValue $antgolfResult) -join ' ')`n")
}
while ($antgolfLine = [Console]::In.ReadLine()) {
  Invoke-AntgolfEntry $antgolfLine
  if (-not $env:ANTGOLF_SESSION) { break }
  [Console]::Write("`u{1e}`u{1f}0`n")
  [Console]::Error.Write("`u{1e}`u{1f}0`n")
}
