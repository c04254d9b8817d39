-- Which files are ours, and which folder the server gets for them.
local M = {}

local MARKERS = { '.claude-plugin', 'SKILL.md', 'hooks/hooks.json', 'skillwire.toml', '.claude' }

local function is_marked(folder)
  return vim.iter(MARKERS):any(function(marker)
    return vim.uv.fs_stat(vim.fs.joinpath(folder, marker)) ~= nil
  end)
end

--- The repository that holds the file's plugin, or else the plugin. Nil for a file outside every plugin.
--- The home folder is never a root: its `.claude` would claim every file.
---@param file string
---@return string?
function M.find(file)
  if file == '' then
    return nil
  end
  local home = vim.fs.normalize(vim.uv.os_homedir() or '')
  local root = vim.fs.basename(file) == 'SKILL.md' and vim.fs.dirname(file) or nil
  for folder in vim.fs.parents(file) do
    if folder == home then
      break
    end
    if vim.fs.basename(folder) == '.claude' or is_marked(folder) then
      root = folder
    end
    if vim.uv.fs_stat(vim.fs.joinpath(folder, '.git')) then
      return root and folder
    end
  end
  return root
end

return M
