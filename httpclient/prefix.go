package httpclient

import (
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/prose"
)

// prefix returns the base URL followed by the path of the contract's server,
// less the part of it in which the base URL already ends.
func (c *Client) prefix(op *spec.Operation) string {
	base := c.BaseURL()
	basePath := strings.TrimRight(c.base.EscapedPath(), "/")
	if !slices.ContainsFunc(op.Servers, func(s spec.Server) bool { return s.Path != "" }) {
		// The paths may hold the version instead. Any other segment could be a gateway's own: /api/api.
		if version := lastVersion(basePath); version != "" && strings.HasPrefix(op.Path, version+"/") {
			return strings.TrimSuffix(base, version)
		}
		return base
	}
	path := escapePath(chooseServer(op.Servers, c.base.Host, basePath).Path)
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '/') {
		if strings.HasSuffix(basePath, path[:end]) {
			return base + path[end:]
		}
	}
	return base + path
}

// lastVersion returns the end of a path if that is a version, such as "/v2".
func lastVersion(path string) string {
	version := path[max(0, strings.LastIndexByte(path, '/')):]
	number, found := strings.CutPrefix(version, "/v")
	if !found || !prose.IsDigits(number) {
		return ""
	}
	return version
}

// chooseServer returns the server whose path ends the base URL, or else the one on its host, or else the first.
func chooseServer(servers []spec.Server, host, basePath string) spec.Server {
	for _, s := range servers {
		if s.Path != "" && strings.HasSuffix(basePath, s.Path) {
			return s
		}
	}
	byHost := slices.IndexFunc(servers, func(s spec.Server) bool { return strings.EqualFold(s.Host, host) })
	return servers[max(0, byHost)]
}
