-- Makes this repository a Neovim plugin. The plugin itself is in editors/neovim.
if vim.g.loaded_skillwire then
  return
end
vim.g.loaded_skillwire = true

local repository = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h')
vim.opt.runtimepath:prepend(repository .. '/editors/neovim')
require('skillwire').start()
