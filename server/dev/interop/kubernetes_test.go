//go:build interop && servers

package interop

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"
)

const (
	deployments = "/apis/apps/v1/namespaces/default/deployments"
	deployment  = `{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"shop"},"spec":{
  "selector":{"matchLabels":{"app":"shop"}},
  "template":{"metadata":{"labels":{"app":"shop"}},"spec":{"hostNetwork":true,"containers":[
    {"name":"web","image":"shop:1","ports":[{"containerPort":8080,"hostPort":8080}],
     "args":["--password","` + storedPassword + `"],
     "env":[{"name":"MODE","value":"blue"},{"name":"DB_PASSWORD","value":"` + storedPassword + `"}]},
    {"name":"proxy","image":"proxy:1","env":[{"name":"UPSTREAM","value":"http://app:` + storedPassword + `@localhost"}]}]}}}}`
)

// startKubernetes starts the API server alone, with its store. It schedules nothing.
func startKubernetes(t *testing.T) (direct, session) {
	box := newSandbox(t)
	storePort := freePort(t)
	storeURL := "http://127.0.0.1:" + storePort
	box.serve(storePort, serverProgram(t, "etcd"), "--data-dir", filepath.Join(box.home, "etcd"), "--unsafe-no-fsync",
		"--listen-client-urls", storeURL, "--advertise-client-urls", storeURL, "--listen-peer-urls", "http://127.0.0.1:"+freePort(t))

	private, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	key := box.write("accounts.key", pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(private)}))
	port := freePort(t)
	box.serve(port, serverProgram(t, "kube-apiserver"), "--etcd-servers", storeURL, "--cert-dir", box.home,
		"--bind-address", "127.0.0.1", "--advertise-address", "127.0.0.1", "--secure-port", port, "--endpoint-reconciler-type", "none",
		"--token-auth-file", box.write("tokens.csv", []byte(anyToken+",ana,1,system:masters\n")),
		"--service-account-key-file", key, "--service-account-signing-key-file", key, "--service-account-issuer", "https://localhost")

	certificate := filepath.Join(box.home, "apiserver.crt")
	cluster := direct{t: t, url: "https://127.0.0.1:" + port, token: anyToken, client: trusting(read(t, certificate))}
	contract := box.write("apps.json", []byte(cluster.askWhenReady("GET /openapi/v3/apis/apps/v1", "")))
	box.useAPI(cluster.url, anyToken)
	box.env = append(box.env, "SSL_CERT_FILE="+certificate)
	return cluster, box.connect("--org", anyOrg, "--spec", contract, "--overlay", box.label(contract), mutate)
}

func TestKubernetesEdits(t *testing.T) {
	const (
		shop    = `"namespace":"default","name":"shop"`
		get     = "zero_read_apps_v1_namespaced_deployment"
		patch   = "zero_patch_apps_v1_namespaced_deployment"
		replace = "zero_replace_apps_v1_namespaced_deployment"
	)
	cluster, s := startKubernetes(t)
	want := gjson.Get(cluster.askWhenReady("POST "+deployments, deployment), "spec").Raw
	changes := func(old, next string) {
		t.Helper()
		want = replaced(t, want, old, next)
		sameValue(t, gjson.Get(cluster.ask("GET "+deployments+"/shop", ""), "spec").Raw, want)
	}
	containers := func(list string) string {
		return `{` + shop + `,"body":{"spec":{"template":{"spec":{"containers":` + list + `}}}}}`
	}

	s.edits(patch, containers(`[{"name":"web","image":"shop:2"}]`))
	changes("shop:1", "shop:2")
	s.edits(patch, containers(`[{"name":"web","env":[{"name":"MODE","value":"green"}]}]`))
	changes("blue", "green")
	s.edits(patch, `{`+shop+`,"body":[{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"shop:3"}]}`)
	changes("shop:2", "shop:3")

	shown := replaced(t, s.edits(get, `{`+shop+`}`), "shop:3", "shop:4")
	s.edits(replace, `{`+shop+`,`+shown[1:])
	changes("shop:3", "shop:4")

	s.fails(patch, containers(`[{"name":"proxy","$patch":"delete"}]`), "UPSTREAM", "Nothing was sent")
	s.fails(patch, containers(`[{"name":"web","args":["-v"]}]`), "args", "Nothing was sent")
	s.fails(patch, `{`+shop+`,"body":[{"op":"remove","path":"/spec/template/spec/containers/0/env"}]}`, "DB_PASSWORD", "Nothing was sent")
	s.fails(replace, `{`+shop+`,`+replaced(t, shown, `"hostNetwork":true`, `"hostNetwork":false`)[1:], "hostNetwork", "Nothing was sent")
	changes("shop:4", "shop:4")
}
