return {
  cmd = { 'skillwire', 'lsp' },
  filetypes = { 'markdown', 'json', 'jsonc', 'yaml', 'toml', 'python', 'sh', 'bash', 'javascript', 'typescript' },
  root_dir = function(buffer, start)
    local root = require('skillwire.root').find(vim.api.nvim_buf_get_name(buffer))
    if root then
      start(root)
    end
  end,
}
