-- All that a game's script can reach. It is given the compiled script, and returns three functions.
--
-- A script must give the same answer every time and on every system, and each loop that it causes
-- must be counted. Whatever in Lua's own library breaks either rule is left out, or written again.

local script = ...

local function pick(library, names)
  local picked = {}
  for _, name in ipairs(names) do picked[name] = library[name] end
  return picked
end

-- Sines and logarithms are left out too, since their last digits differ between systems.
local safe_math = pick(math, { "abs", "ceil", "floor", "fmod", "huge", "max", "maxinteger", "min",
  "mininteger", "modf", "pi", "sqrt", "tointeger", "type", "ult" })
local safe_string = pick(string, { "byte", "char", "len", "lower", "reverse", "sub", "upper" })
local safe_table = pick(table, { "concat", "pack", "unpack" })

local function has_an_address(value)
  return type(value) == "table" or type(value) == "function"
end

local function safe_tostring(value)
  return has_an_address(value) and type(value) or tostring(value)
end

function safe_string.format(template, ...)
  local values = table.pack(...)
  for i = 1, values.n do
    if has_an_address(values[i]) then values[i] = type(values[i]) end
  end
  if #template > 1000 or string.find(string.gsub(template, "%%%%", ""), "%%[-+ #%d.]*p") then
    error("string.format takes up to 1000 characters, and no %p", 2)
  end
  return string.format(template, table.unpack(values, 1, values.n))
end

function safe_string.rep(text, times, separator)
  if tonumber(times) > 10000 then error("string.rep repeats at most 10000 times", 2) end
  return string.rep(text, times, separator)
end

function safe_table.move(from, first, last, start, to)
  to = to or from
  if start > first then
    for i = last - first, 0, -1 do to[start + i] = from[first + i] end
  else
    for i = 0, last - first do to[start + i] = from[first + i] end
  end
  return to
end

function safe_table.insert(list, position, ...)
  if select("#", ...) == 0 then
    list[#list + 1] = position
  elseif position < 1 or position > #list + 1 then
    error("table.insert: that position is out of bounds", 2)
  else
    safe_table.move(list, position, #list, position + 1)[position] = ...
  end
end

function safe_table.remove(list, position)
  local last = #list
  position = position or last
  if position ~= last and (position < 1 or position > last + 1) then
    error("table.remove: that position is out of bounds", 2)
  end
  local removed = list[position]
  for i = position, last do list[i] = list[i + 1] end
  return removed
end

-- A merge sort. Lua's own may read the clock to choose a pivot, which reorders ties.
function safe_table.sort(list, is_before)
  if #list < 2 then return end
  is_before = is_before or function(a, b) return a < b end
  local middle = #list // 2
  local left = safe_table.move(list, 1, middle, 1, {})
  local right = safe_table.move(list, middle + 1, #list, 1, {})
  safe_table.sort(left, is_before)
  safe_table.sort(right, is_before)
  local l, r = 1, 1
  for i = 1, #list do
    if l > #left or (r <= #right and is_before(right[r], left[l])) then
      list[i], r = right[r], r + 1
    else
      list[i], l = left[l], l + 1
    end
  end
end

local function key_is_before(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  if type(a) == "boolean" then return b and not a end
  return a < b
end

-- Lua's own order depends on addresses.
local function sorted_pairs(items)
  local keys, position = {}, 0
  for key in next, items do
    if has_an_address(key) then error("pairs cannot put keys in order that are tables or functions", 2) end
    keys[#keys + 1] = key
  end
  table.sort(keys, key_is_before)
  return function()
    repeat position = position + 1 until keys[position] == nil or items[keys[position]] ~= nil
    return keys[position], items[keys[position]]
  end
end

-- Nothing can be kept in a library from one call to the next.
local function read_only(name, library)
  setmetatable(library, {
    __index = function(_, key) error("a game cannot use " .. name .. "." .. safe_tostring(key), 2) end,
  })
  return setmetatable({}, {
    __index = library,
    __newindex = function() error("a game cannot change " .. name, 2) end,
  })
end

local with_the_library = {
  __index = {
    math = read_only("math", safe_math),
    string = read_only("string", safe_string),
    table = read_only("table", safe_table),
    ipairs = ipairs,
    pairs = sorted_pairs,
    type = type,
    tonumber = tonumber,
    tostring = safe_tostring,
  },
}
getmetatable("").__index = safe_string

-- Runs the script afresh, and returns its globals.
local setmetatable = setmetatable
local function definitions()
  -- Naming them makes room for them at once. Otherwise the table would grow four times.
  local globals = { title = nil, players = nil, rules = nil, fields = nil,
    deal = nil, moves = nil, outcomes = nil, show = nil }
  script(setmetatable(globals, with_the_library))
  return globals
end

-- The script's function of that name, from a fresh run for each call.
local function afresh(name)
  return function(argument, move) return (definitions()[name](argument, move)) end
end

-- Runs the script once and empties its globals, so that every read goes to `kept` and every
-- assignment fails.
local function sealed(is_kept)
  local globals, kept = definitions(), {}
  for name, value in next, with_the_library.__index do kept[name] = value end
  for name, value in next, globals do
    globals[name], kept[name] = nil, nil
    if is_kept(value) then kept[name] = value end
  end
  local function fail() error("this call needs a fresh run") end
  setmetatable(globals, { __index = kept, __newindex = fail })
  return setmetatable(kept, { __index = fail })
end

return definitions, afresh, sealed
