package demo

import (
	"fmt"
	"net/http"
	"slices"
)

// networkAccess is one project's view of the traffic that is allowed.
type networkAccess struct {
	ProjectID         string            `json:"project_id"`
	Exposure          string            `json:"exposure"`
	NetworkIDs        []string          `json:"network_ids"`
	ReachedBy         []peer            `json:"reached_by"`
	Reaches           []peer            `json:"reaches"`
	InternalAddresses []internalAddress `json:"internal_addresses"`
}

// A peer is the other end of allowed traffic, and the reason that it is allowed.
type peer struct {
	Name      string `json:"name"`
	Via       string `json:"via"`
	ProjectID string `json:"project_id,omitempty"`
	NetworkID string `json:"network_id,omitempty"`
	GrantID   string `json:"grant_id,omitempty"`
	EntryID   string `json:"entry_id,omitempty"`
	Port      int    `json:"port,omitempty"`
}

type internalAddress struct {
	ServiceID string `json:"service_id"`
	NetworkID string `json:"network_id"`
	Address   string `json:"address"`
}

func (c *call) networkAccess() reply {
	project := c.target
	access := networkAccess{
		ProjectID:         project.key(),
		Exposure:          project.text("exposure"),
		NetworkIDs:        c.networksOf(project),
		ReachedBy:         c.outsiders(project),
		Reaches:           []peer{},
		InternalAddresses: c.internalAddresses(project),
	}
	for _, network := range access.NetworkIDs {
		for _, other := range c.collections["/projects"] {
			if other.key() != project.key() && slices.Contains(c.networksOf(other), network) {
				access.ReachedBy = append(access.ReachedBy, c.openings(network, other, project, other)...)
				access.Reaches = append(access.Reaches, c.openings(network, project, other, other)...)
			}
		}
	}
	return c.ok(access)
}

func (s *store) networksOf(project record) []string {
	ids := []string{}
	for _, environment := range s.where("/environments", "project_id", project.key()) {
		if id := environment.text("network_id"); id != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// openings lists each way in which from reaches to inside a network, naming the end called shown.
func (s *store) openings(network string, from, to, shown record) []peer {
	var peers []peer
	p := peer{Name: shown.text("name"), ProjectID: shown.key(), NetworkID: network}
	if to["exposure"] == "shared" {
		p.Via = "exposure"
		peers = append(peers, p)
	}
	for _, grant := range s.where("/networks/"+network+"/grants", "from_project_id", from.key()) {
		if grant["to_project_id"] == to.key() {
			p.Via = "grant"
			p.GrantID = grant.key()
			p.Port = grant.number("port")
			peers = append(peers, p)
		}
	}
	return peers
}

// outsiders lists what reaches a project from outside Zero.
func (s *store) outsiders(project record) []peer {
	peers := []peer{}
	if project["exposure"] == "public" {
		peers = append(peers, peer{Name: "internet", Via: "exposure"})
	}
	for _, gateway := range s.collections["/gateways"] {
		for _, entry := range s.where("/gateways/"+gateway.key()+"/private-entries", "project_id", project.key()) {
			peers = append(peers, peer{
				Name:    fmt.Sprintf("%s (%s)", entry["name"], entry["source_cidr"]),
				Via:     "private_entry",
				EntryID: entry.key(),
				Port:    entry.number("port"),
			})
		}
	}
	return peers
}

func (s *store) internalAddresses(project record) []internalAddress {
	addresses := []internalAddress{}
	for _, service := range s.where("/services", "project_id", project.key()) {
		network := s.referent(s.referent(service, "environment_id"), "network_id")
		if name := service.text("internal_name"); name != "" && network != nil {
			address := fmt.Sprintf("%s.%s.internal:%d", name, network["name"], service.number("port"))
			addresses = append(addresses, internalAddress{service.key(), network.key(), address})
		}
	}
	return addresses
}

func (c *call) environmentNetwork() reply {
	return c.ok(record{"environment_id": c.target.key(), "network": c.referent(c.target, "network_id")})
}

// deleteNetwork takes the environments out first, so that they outlive the network.
func (c *call) deleteNetwork() reply {
	for _, environment := range c.where("/environments", "network_id", c.target.key()) {
		delete(environment, "network_id")
	}
	return c.delete()
}

// createRoute refuses to let one project's domain lead into another project that is not public.
func (c *call) createRoute() reply {
	owner := c.referent(c.referent(c.body, "domain_id"), "service_id")
	project := c.referent(c.referent(c.body, "service_id"), "project_id")
	if project.key() != owner["project_id"] && project["exposure"] != "public" {
		return failure(http.StatusUnprocessableEntity,
			"%s is in %s, which is not public, and the domain is another project's.",
			c.body["service_id"], project.key())
	}
	return c.create()
}
