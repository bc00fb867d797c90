// Package interop tests the built binary against programs and documents that other people wrote:
// real contracts, Prism as an independent request validator, Gitea as a real API, and real MCP clients.
//
// The tests are behind a build tag, run on Linux, and fail if something that they need is missing:
//
//	export ZERO_MCP_TOOLS=$(.ci/tools)      # installs the pinned programs
//	export ZERO_MCP_CORPUS=/path/to/contracts
//	go test -tags interop ./server/dev/interop
//
// Every server is on loopback. No program inherits the caller's environment or home folder, and each
// is given a proxy that refuses whatever it might send elsewhere.
package interop
