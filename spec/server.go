package spec

import (
	"path"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
)

// A Server is an entry of the contract's servers. Host only helps to choose
// among entries: requests never go to it.
type Server struct {
	Host, Path string
	// Relative is the address as written, if it is relative to the contract's own: "." or "../v1".
	// Until [Contract.Locate], the contract counts as being at the root.
	Relative string
}

// readServers returns the node's servers, or those that it inherits.
func readServers(n *yaml.Node, inherited []Server) []Server {
	var servers []Server
	for _, s := range tree.Elements(tree.Field(n, "servers")) {
		address := tree.Text(tree.Field(s, "url"))
		for name, variable := range tree.Entries(tree.Field(s, "variables")) {
			address = strings.ReplaceAll(address, "{"+name+"}", tree.Text(tree.Field(variable, "default")))
		}
		servers = append(servers, parseServer(address))
	}
	if servers == nil {
		return inherited
	}
	return servers
}

func parseServer(address string) Server {
	address, _, _ = strings.Cut(address, "?")
	_, afterScheme, hasScheme := strings.Cut(address, "//")
	first, _, _ := strings.Cut(address, "/")
	startsWithHost := strings.Trim(first, ".") != "" && strings.ContainsAny(first, ".:{")
	switch {
	case hasScheme:
		address = afterScheme
	case first == "":
		return Server{Path: cleanPath(address)}
	case !startsWithHost:
		return Server{Path: cleanPath(address), Relative: address}
	}
	host, rest, _ := strings.Cut(address, "/")
	return Server{Host: host, Path: cleanPath(rest)}
}

func cleanPath(p string) string { return strings.TrimSuffix(path.Clean("/"+p), "/") }

// Locate resolves the relative servers of a contract, which is not in use yet, against the path that it came from.
func (c *Contract) Locate(contractPath string) {
	folder := cleanPath(contractPath[:strings.LastIndexByte(contractPath, '/')+1])
	for _, op := range c.Operations {
		if !slices.ContainsFunc(op.Servers, func(s Server) bool { return s.Relative != "" }) {
			continue
		}
		op.Servers = slices.Clone(op.Servers)
		for i, s := range op.Servers {
			switch {
			case s.Relative == "":
			case s.Relative[0] != '.' && strings.Contains(folder+"/", s.Path+"/"):
				// "api/v1" in a contract below /api/v1 has only lost its first slash.
			default:
				op.Servers[i].Path = cleanPath(folder + "/" + s.Relative)
			}
		}
	}
}
