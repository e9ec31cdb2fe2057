module Antgolf
  #: (untyped) -> String
  def self.show(value)
    case value
    when nil then "z"
    when true, false then value ? "b1" : "b0"
    when Numeric then "n#{value}"
    when Enumerable then ["[", *value.first(@most).map { |item| show(item) }, "]"].join(" ")
    else "s" + value.to_s.unpack1("H*")
    end
  end

  # In a session, returns once for each line, in a process of its own.
  #: () -> String
  def self.request
    loop do
      line = $stdin.gets or exit
      return line unless ENV["ANTGOLF_SESSION"] && fork
      status = Process.wait2.last
      [STDOUT, STDERR].each { |stream| stream.syswrite "\x1e\x1f#{status.exitstatus || 128 + status.termsig}\n" }
    end
  end

  most, *tokens = request.split
  @most, stack = most.to_i, [[]]
  text = ->(hex) { [hex].pack("H*").force_encoding("UTF-8") }
  tokens.each do |token|
    case token[0]
    when "(", "[" then stack << []
    when ")", "]" then stack[-2] << stack.pop
    when "s" then stack[-1] << text[token[1..]]
    else stack[-1] << (token[0] == "i" ? token[1..].to_i : token[1..].to_f)
    end
  end
  code = text["«hex»"]
  code += "\ndefined?(«function») == 'method' ? method(:«function») : «function»" if "«function»" != ""
  result = stack[0].reduce(eval(code, TOPLEVEL_BINDING)) { |function, group| function.call(*group) }
  STDOUT.write "\x1e\x1e#{show(!!result)} #{show(result)}"
  STDOUT.write "\x1e\x1e" + show(stack[0].flatten(1)) + "\n"
end
