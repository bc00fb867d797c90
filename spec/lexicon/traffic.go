package lexicon

import (
	"strings"
)

// The senses that tell what decides who can reach a resource.
var (
	// Traffic is a part of a network, or a control on one. Public domains and their routes are not.
	Traffic = &Sense{
		english: `network networking subnet subnetwork subnetpool vpc vnet vlan vxlan vswitch nic interface
			peering cidr privatecloud privatenet publicnet routetable routingtable nat internetgateway
			transitgateway vpn ipsec wireguard tunnel bastion servicemesh interconnect firewall waf securitygroup
			inboundrule outboundrule egress trustedsource trafficrule trafficpolicy trafficfilter trafficbetween
			crossproject exposure publicaccess privateaccess externalaccess internetaccess internetfacing makepublic
			makeprivate publiclyaccessible publiclyreachable externallyaccessible externallyreachable
			reachableexternally publicaddress publicendpoint tcpproxy publicport externalport publishedport
			portmapping portforward portforwarding portbinding internalname internalhostname internaldns
			internaldomain internaladdress internalalias privateentry privatedns privateendpoint privateroute
			privatelink privatehostname privatedomain privatezone privategateway publicgateway internalrouting
			internaltraffic inboundtraffic outboundtraffic incomingtraffic ingresstraffic ingressrule inboundruleset
			outboundruleset securityrule securitylist nsg nacl bgp vrack directconnect expressroute
			hybridconnection publicconnection sourcerange publishmode publishall externalconnections openport
			allowedsource allowfrom mesh`,
		portuguese: `rede subrede pareamento emparelhamento tabelarota tunel gruposeguranca regraentrada regrasaida
			regratrafego trafegoentre origemconfiavel
			exposicao acessopublico acessoprivado acessoexterno tornarpublico enderecopublico
			portapublica portaexterna mapeamentoporta
			nomeinterno hostnameinterno dnsinterno dominiointerno enderecointerno aliasinterno
			entradaprivada rotaprivada trafegointerno zonaprivada conexaopublica conexoesexternas portaaberta`,
	}
	// Exposes is traffic as a verb, or as a whole name. Inside a name it is not: exposed_ports.
	Exposes = &Sense{
		english:    `expose exposed unexpose`,
		portuguese: `expor exposto exposta`,
	}
	// NotTraffic is a phrase whose words do not mean what they would alone.
	NotTraffic = &Sense{
		english: `exposedid accesstoken accesskey socialnetwork neuralnetwork cardnetwork adnetwork nichandle
			userinterface webinterface interfacelanguage networkzone networkregion networkquery networkpayload
			networktimeout networkerror networkin networkout networkusage networkmetric networklatency egressbyte
			egressgb networkutilization networkbandwidth networkspeed deliverynetwork distributionnetwork
			networkstorage networkfile networkvolume networkdisk lineinterface storageinterface diskinterface
			networktrace networklog networkstat networkdiagnostic`,
		portuguese: `redesocial redessociais redeneural redeentrega rededistribuicao`,
	}
	// AllowList is a list of addresses, unless its name says that it is [Unaddressed].
	AllowList = &Sense{
		english:    `allowlist whitelist`,
		portuguese: `listabranca`,
	}
	// Unaddressed is what an allow-list may hold instead of addresses.
	Unaddressed = &Sense{
		english: `user username team member email sender domain origin url uri redirect header cookie query path
			push merge approval check branch key token command extension tag metric model image package`,
		portuguese: `usuario equipe dominio`,
	}

	// Address is an IP address.
	Address = &Sense{english: `ip ipv4 ipv6`}
	// AddressControl makes an [Address] a matter of who can reach what.
	AddressControl = &Sense{
		english: `allow allowed deny denied block blocked blocklist blacklist denylist ban trusted authorized
			filter rule access restriction restrict range acl bypass assignment public external private
			spoofing forwarding`,
		portuguese: `permitido liberado liberar bloqueado bloquear bloqueio confiavel autorizado filtro regra acesso
			restricao faixa publico externo privado`,
		includes: []*Sense{Attaches},
	}
	// AddressGrant makes an input give a resource an [Address]. Reserving one, by itself, opens nothing.
	AddressGrant = &Sense{
		english: `floating reserved elastic flexible static dynamic dedicated enable alias source inbound
			outbound remote prefix`,
		portuguese: `flutuante reservado fixo estatico dedicado habilitar origem`,
	}
	// PublicAddress is short for a floating or an elastic address.
	PublicAddress = &Sense{english: `fip eip`}
	// Port is a TCP or UDP port.
	Port = &Sense{english: `port`, portuguese: `porta`}
	// MachinePort is a port that is opened on the machine, outside the container.
	MachinePort = &Sense{english: `hostport nodeport`}
	// MayControlTraffic is about traffic if the resource has a field that is.
	MayControlTraffic = &Sense{english: `acl rule`, portuguese: `regra`, includes: []*Sense{Port}}

	// Outward is a reach that takes in the outside.
	Outward = &Sense{
		english:    `external externally internet publicly`,
		portuguese: `externo externa externamente publicamente`,
		includes:   []*Sense{Public},
	}
	// Reached makes a name with [Outward] in it one of traffic: accessible_from_internet.
	Reached = &Sense{
		english:    `accessible reachable traffic ingress`,
		portuguese: `acessivel alcancavel trafego`,
		includes:   []*Sense{Exposes},
	}
	// Admitted says who is let in.
	Admitted = &Sense{
		english:    `allow allowed permitted authorized trusted`,
		portuguese: `permitido permitida autorizado autorizada liberado liberada`,
	}
	// Caller is a part of the platform that sends traffic.
	Caller = &Sense{
		english:    `project environment service app application namespace peer`,
		portuguese: `projeto ambiente servico aplicacao`,
	}
	// Public is a reach that takes in everyone.
	Public = &Sense{english: `public internetfacing`, portuguese: `publico publica`}
	// Inward is a reach that leaves the outside out.
	Inward = &Sense{
		english:    `internal isolated isolation`,
		portuguese: `interno interna isolado isolada isolamento`,
	}
	// Private is the opposite of [Public] in an enum. Alone, it as often means secret.
	Private = &Sense{english: `private`, portuguese: `privado privada`, includes: []*Sense{Inward}}
	// Everyone is a reach only under a [ReachKey].
	Everyone = &Sense{english: `all everyone anywhere`, portuguese: `todos`}
	// Reach is any word for who can reach something.
	Reach = AnyOf(Outward, Private, Everyone)
	// ReachKey names an input whose value may be a reach.
	ReachKey = &Sense{
		english:    `acl access accessibility visibility reachability connectivity ingress`,
		portuguese: `acesso acessibilidade visibilidade`,
	}
	// FlagFiller adds nothing to the name of a flag: is_public, public_enabled.
	FlagFiller = &Sense{
		english:    `is enable enabled make allow deployment`,
		portuguese: `eh habilitado ativo`,
	}
	// OpenService is a kind of Kubernetes Service that is reached from outside its cluster.
	OpenService = &Sense{english: `nodeport loadbalancer`}
	// ClusterService is a kind that only a Kubernetes Service has.
	ClusterService = &Sense{english: `clusterip nodeport`}

	// Content is public or private as a document is: no traffic reaches it.
	Content = &Sense{
		english: `repo repository gist snippet page post comment note notebook dashboard report board file document
			image snapshot template package plan pool team group org organization user profile member channel
			calendar client registry`,
		portuguese: `repositorio pagina comentario painel relatorio arquivo documento imagem modelo pacote plano
			equipe grupo organizacao usuario perfil canal`,
		includes: []*Sense{KeyNoun, TokenNoun, SecretNoun, EnvVariables},
	}
	// Reachable is something that traffic reaches.
	Reachable = &Sense{
		english:    `project environment service app application container gateway balancer endpoint function`,
		portuguese: `projeto ambiente servico aplicacao aplicativo`,
		includes:   []*Sense{Stateful},
	}
	// FreeForm names a map whose keys are the user's own.
	FreeForm = &Sense{
		english:    `metadata header data`,
		portuguese: `metadado dado`,
		includes:   []*Sense{EnvVariables, SecretNoun, Labels},
	}
	// Caption is a text for people. What its description mentions is what it is a caption of.
	Caption = &Sense{
		english:    `description label comment note title`,
		portuguese: `descricao comentario titulo`,
		includes:   []*Sense{Name},
	}
	// CommandLine names the words of a command.
	CommandLine = &Sense{english: `command cmd arg argument entrypoint`, portuguese: `comando argumento`}

	addressRange = &Sense{english: `cidr iprange ipnetwork ipblock`, portuguese: `faixaip blocoip`}
)

// DescribesAddressRange reports whether a description speaks of a range of addresses.
// It is asked of every text input at start, and so first looks for the acronyms as prose writes them.
func DescribesAddressRange(description string) bool {
	hasAcronym := strings.Contains(description, "IP") || strings.Contains(description, "CIDR")
	return hasAcronym && addressRange.Find(Words(description), nil) != ""
}
