//go:build interop

package interop

// A call is a tool with one way to fill its arguments.
type call struct {
	tool string
	fill fill
}

// An exception explains calls that do not end in a request that Prism accepts.
// It fails the test once any of them passes, or fails in other words.
type exception struct {
	why   string
	says  string
	calls []call
}

// calls pairs a fill with tools, which are named without their prefix.
func (f fill) calls(tools ...string) (all []call) {
	for _, tool := range tools {
		all = append(all, call{"zero_" + tool, f})
	}
	return all
}

func both(tools ...string) []call {
	return append(required.calls(tools...), everything.calls(tools...)...)
}

// exceptions are by contract.
var exceptions = map[string][]exception{
	"api.github.com.json": {{
		why:  "The parameter is one of an integer and a string. A path has no types, so Prism finds that 1 is both.",
		says: "_id must match exactly one schema in oneOf",
		calls: required.calls("actions_create_workflow_dispatch", "actions_disable_workflow", "actions_enable_workflow", "actions_get_workflow",
			"actions_get_workflow_usage", "actions_list_workflow_runs", "repos_cancel_pages_deployment", "repos_get_pages_deployment"),
	}, {
		why:   "The body needs some field and requires none, so a call with only the required arguments is rightly refused.",
		says:  "expected at least 1 key",
		calls: required.calls("code_scanning_update_ai_scan_enablement", "code_scanning_update_ai_scan_enablement_for_org"),
	}, {
		why:   "The body is one of three closed objects. The root of a tool cannot say so, and all their fields together are rightly refused.",
		says:  "single_select_options: not allowed here",
		calls: everything.calls("projects_add_field_for_user"),
	}},

	"bacen-pix.yaml": {{
		why:  "The contract writes a pattern between slashes, so that nothing matches it. The server reads it as it was meant, and Prism as it stands.",
		says: `cpf must match pattern "/^\d{11}$/"`,
		calls: append(everything.calls("get_cob", "get_cobr", "get_cobv", "get_pix", "get_rec"),
			required.calls("post_rec", "post_solicrec", "put_cobv_txid", "put_lotecobv_id")...),
	}, {
		why:   "The contract has a oneOf whose alternatives overlap, so that the value fits two. The server refuses it, as JSON Schema says.",
		says:  "fits more than one of its alternatives",
		calls: everything.calls("patch_cobv_txid", "put_cobv_txid", "patch_lotecobv_id", "put_lotecobv_id"),
	}, {
		why:   "The contract has a oneOf of two equal objects. The server takes a value that fits both, and Prism takes nothing.",
		says:  "vinculo.devedor must match exactly one schema in oneOf",
		calls: everything.calls("patch_rec_id_rec"),
	}, {
		why:   "The contract has a oneOf that no value satisfies. The server reads it as an anyOf, and Prism as it stands.",
		says:  "valor.retirada must match exactly one schema in oneOf",
		calls: everything.calls("patch_cob_txid", "post_cob", "put_cob_txid"),
	}, {
		why:   "These operations have a server of their own, outside /api, and the test's relay forwards nothing else to Prism.",
		says:  "404 page not found",
		calls: both("get_cobv_pix_url_access_token", "get_pix_url_access_token", "get_rec_rec_url_access_token"),
	}},

	"ory-hydra.json": {{
		why:   "The body is a JSON Patch, and the sample's pointer names nothing in the resource that is read first.",
		says:  "points to nothing in the stored resource",
		calls: both("patch_o_auth2_client"),
	}},

	"azion-edgeapplications.yaml": {{
		why:   "The PUT would replace a protected field, and Prism's empty answer to the first read does not show its value.",
		says:  `its "edge_firewall", which concerns traffic`,
		calls: both("put_edge_applications_id"),
	}},

	"readme-file-uploads-3.0.json": {{
		why:   "An array of files goes as one part for each, under one name. Prism keeps only one of them.",
		says:  "filename must be array",
		calls: everything.calls("put_anything_multipart_formdata"),
	}},
}
