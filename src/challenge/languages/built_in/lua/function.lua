---@param hex string
local function unhex(hex)
  return (hex:gsub("..", function(byte) return string.char(tonumber(byte, 16)) end))
end
---@return string
local function show(value)
  if value == nil then return "z" end
  if type(value) == "boolean" then return value and "b1" or "b0" end
  if type(value) == "number" then return (math.type(value) == "float" and "d%.17g" or "n%d"):format(value) end
  if type(value) ~= "table" then
    return "s" .. tostring(value):gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)
  end
  local items = {"["}
  for _, item in ipairs(value) do items[#items + 1] = show(item) end
  return table.concat(items, " ") .. " ]"
end
local stack = {{}}
for kind, rest in io.read():gmatch(" (%S)(%S*)") do
  if kind == "(" or kind == "[" then
    table.insert(stack, {})
  else
    local item = kind == "s" and unhex(rest) or tonumber(rest) or table.remove(stack)
    table.insert(stack[#stack], item)
  end
end
local code, arguments = unhex("«hex»"), stack[1][1]
-- A whole chunk is a function too, with its arguments in `...`.
local entry = not code:find("^%s*return") and load("return " .. code)
entry = entry and entry() or assert(load(code))
if "«function»" ~= "" then
  entry()
  entry = _G["«function»"]
end
local results = table.pack(entry(table.unpack(arguments)))
io.write("\30\30", show(not not results[1]), " ", show(results.n > 1 and results or results[1]))
io.write("\30\30", show(arguments), "\n")
