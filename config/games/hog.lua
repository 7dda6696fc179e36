title = "Hog"
players = 2
rules = [[
Race to a total, with as many dice as you dare. In turn, roll 1 to 6 dice and
score their sum. If any of them shows a one, you score only 1 point.
]]
fields = { "need", "theirs" }

function deal(draw)
  local total = 39 + draw(11)
  return { need = total, theirs = total }
end

function moves(at)
  return { 1, 2, 3, 4, 5, 6 }
end

-- In how many ways the dice make each sum with no one among them, from the least sum up.
local ways = {
  { 1, 1, 1, 1, 1 },
  { 1, 2, 3, 4, 5, 4, 3, 2, 1 },
  { 1, 3, 6, 10, 15, 18, 19, 18, 15, 10, 6, 3, 1 },
  { 1, 4, 10, 20, 35, 52, 68, 80, 85, 80, 68, 52, 35, 20, 10, 4, 1 },
  { 1, 5, 15, 35, 70, 121, 185, 255, 320, 365, 381, 365, 320, 255, 185, 121, 70, 35, 15, 5, 1 },
  { 1, 6, 21, 56, 126, 246, 426, 666, 951, 1246, 1506, 1686, 1751,
    1686, 1506, 1246, 951, 666, 426, 246, 126, 56, 21, 6, 1 },
}

-- The next position is as the other player sees it, so need and theirs change places.
local function scoring(at, points, weight, say)
  local to = points >= at.need and "win" or { need = at.theirs, theirs = at.need - points }
  return { weight = weight, to = to, say = say }
end

function outcomes(at, dice)
  local rolls = { scoring(at, 1, 6 ^ dice - 5 ^ dice, "A one! Only 1 point.") }
  for i, weight in ipairs(ways[dice]) do
    local sum = 2 * dice + i - 1
    rolls[#rolls + 1] = scoring(at, sum, weight, sum .. " points.")
  end
  return rolls
end

local function track(need)
  local ahead = (need + 1) // 2
  return "[" .. string.rep("#", 25 - ahead) .. string.rep(".", ahead) .. "]"
end

function show(at)
  return string.format("To move: needs %d\n%s\nWaiting: needs %d\n%s",
    at.need, track(at.need), at.theirs, track(at.theirs))
end
