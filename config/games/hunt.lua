title = "Hunt"
players = 2
rules = [[
Race to find your own secret number. In turn, type K to ask: is it among the
lowest K of the numbers that I have left? The first with one number left wins.
]]
fields = { "mine", "theirs" }

function deal(draw)
  local numbers = 19 + draw(21)
  return { mine = numbers, theirs = numbers }
end

function moves(at)
  local counts = {}
  for count = 1, at.mine - 1 do counts[count] = count end
  return counts
end

-- The next position is as the other player sees it, so mine and theirs change places.
local function answer(at, word, left)
  if left == 1 then return { to = "win", say = word .. ": found it!" } end
  return { weight = left, to = { mine = at.theirs, theirs = left }, say = word .. ": " .. left .. " left." }
end

function outcomes(at, count)
  return { answer(at, "Yes", count), answer(at, "No", at.mine - count) }
end

function show(at)
  return string.format("To move: %d left\n%s\nWaiting: %d left\n%s",
    at.mine, string.rep("#", at.mine), at.theirs, string.rep("#", at.theirs))
end
