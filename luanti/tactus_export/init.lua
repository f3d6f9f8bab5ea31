-- Writes nodes.json in the world's folder: each node's tiles, and where each mod's images are.

local NODE_FIELDS = {"drawtype", "light_source", "liquidtype", "mesh", "paramtype2",
	"use_texture_alpha", "waving"}
local TILE_LISTS = {"tiles", "overlay_tiles", "special_tiles"}
local TILE_FIELDS = {"name", "image", "backface_culling"}
local ANIMATION_FIELDS = {"type", "aspect_w", "aspect_h", "length", "frames_w", "frames_h",
	"frame_length"}
local FACES = 6

-- JSON has no functions, no mixed tables and no NaN, and a definition may have any of them.
local function is_plain(value)
	if type(value) == "number" then
		return value == value and math.abs(value) ~= math.huge
	end
	return type(value) == "string" or type(value) == "boolean"
end

local function plain_fields(source, names)
	local copy = {}
	for _, name in ipairs(names) do
		if is_plain(source[name]) then
			copy[name] = source[name]
		end
	end
	return copy
end

local function plain_tile(tile)
	if type(tile) ~= "table" then
		return type(tile) == "string" and tile or ""
	end
	local copy = plain_fields(tile, TILE_FIELDS)
	if type(tile.animation) == "table" then
		copy.animation = plain_fields(tile.animation, ANIMATION_FIELDS)
	end
	return copy
end

-- Like the engine, this closes up any gaps in the list.
local function plain_tiles(tiles)
	local copy = {}
	for _, tile in pairs(tiles) do
		if #copy < FACES then
			copy[#copy + 1] = plain_tile(tile)
		end
	end
	return copy
end

local function plain_node(definition)
	local copy = plain_fields(definition, NODE_FIELDS)
	for _, list in ipairs(TILE_LISTS) do
		if type(definition[list]) == "table" then
			copy[list] = plain_tiles(definition[list])
		end
	end
	return copy
end

local function describe_game()
	local game = {engine = minetest.get_version().string, mods = {}, nodes = {}}
	for _, name in ipairs(minetest.get_modnames()) do
		game.mods[name] = minetest.get_modpath(name)
	end
	for name, definition in pairs(minetest.registered_nodes) do
		game.nodes[name] = plain_node(definition)
	end
	return game
end

local function export()
	local file = minetest.get_worldpath() .. "/nodes.json"
	local text = assert(minetest.write_json(describe_game(), true))
	assert(minetest.safe_file_write(file, text), "cannot write " .. file)
	minetest.log("action", "[tactus_export] wrote " .. file)
	if minetest.settings:get_bool("tactus_export.stop_server", false) then
		minetest.request_shutdown()
	end
end

-- Mods change each other's nodes until the first step.
minetest.after(0, export)
