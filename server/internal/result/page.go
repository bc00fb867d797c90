package result

import (
	"slices"
	"strconv"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/spec/lexicon"
)

// A pagingField is a field, a header or an argument about pages.
type pagingField struct {
	name string
	// value is for the next request, and shown for the agent.
	value, shown string
}

// A page is what a response and its request say about pages.
type page struct {
	// fields holds the first one found in each role.
	fields [roleCount]pagingField
	// list is the reply's list, if it has one, and count how many items that has.
	list  *value
	count int
	// end is what the paging argument takes to go on after the last item, if that says.
	end pagingField
}

func (p *page) add(role pagingRole, field pagingField) {
	if p.fields[role].name == "" {
		p.fields[role] = field
	}
}

func (p *page) has(role pagingRole) bool { return p.fields[role].name != "" }

func (p *page) says(role pagingRole, value string) bool {
	return strings.EqualFold(p.fields[role].value, value)
}

// number returns the value in a role, or -1.
func (p *page) number(role pagingRole) int {
	if !p.has(role) {
		return -1
	}
	n, err := strconv.ParseUint(p.fields[role].value, 10, 31)
	if err != nil {
		return -1
	}
	return int(n)
}

// readPage gathers what is said about pages. Doc is nil for text.
func (v View) readPage(resp *httpclient.Response, doc *document) *page {
	p := new(page)
	if doc != nil {
		p.readBody(doc)
	}
	var headers []string
	for name := range resp.Header {
		if headerRole(name) != notPaging {
			headers = append(headers, name)
		}
	}
	slices.Sort(headers)
	for _, name := range headers {
		value := resp.Header.Get(name)
		p.add(headerRole(name), pagingField{name, value, v.headerValue(name, value)})
	}
	for _, link := range httpclient.LinkTargets(resp.Header.Values("Link"), "next") {
		p.add(nextPage, pagingField{"Link", link, v.Redactor.Text(link)})
	}
	for name := range v.Query {
		if role := roleOf(name); role == pageNumber || role == pageSize || role == itemOffset {
			p.add(role, pagingField{name: name, value: v.Query.Get(name)})
		}
	}
	return p
}

func (p *page) readBody(d *document) {
	path := d.findList(&d.root, listDepth)
	if path == nil && d.Paging == "" {
		return
	}
	if path != nil && !path[0].isString() {
		p.list = path[0]
		p.count = p.list.count
	}
	p.readObject(d, &d.root, path)
	if p.count > 0 && p.list.isArray() && d.Paging != "" && !d.countsPages() && !p.has(nextPage) {
		p.readLastItem(d)
	}
}

// readLastItem notes where the list ends: at the last item's own cursor or,
// for an argument that takes one, at its identifier.
func (p *page) readLastItem(d *document) {
	takesID := lexicon.AfterItem.Is(d.Paging) || lexicon.After.Is(d.Paging)
	item := d.lastObject(p.list)
	if item == nil {
		return
	}
	for member := range d.parts(item) {
		if lexicon.PageCursor.Is(member.key) || takesID && p.end.name == "" && lexicon.Identifier.Is(member.key) {
			p.end = d.pagingField(member.key, member)
		}
	}
}

// lastObject returns an array's last item if that is an object, or nil.
// It reads from the end, since to pass over the other items took a seventh of a call with a 1 MB reply.
func (d *document) lastObject(array *value) *value {
	items := strings.TrimSpace(strings.TrimSuffix(array.raw, "]"))
	if !strings.HasSuffix(items, "}") {
		return nil
	}
	raw := items[startOfParts(items):]
	_, count := endOfParts(raw, 0)
	item := &value{raw: raw, count: count, depth: array.depth + 1, inArray: true}
	d.judge(item, array.scope.Items(array.raw))
	return item
}

// readObject notes the paging fields of an object, of the groups in it, and of the objects on the path to the list.
func (p *page) readObject(d *document, v *value, path []*value) {
	if !v.isObject() || v == p.list || v.depth > listDepth {
		return
	}
	resource := isResource(d.split(v))
	if resource && !slices.Contains(path, v) {
		return
	}
	for m := range d.parts(v) {
		role := roleOf(m.key)
		// A resource's own "next" or "total" is no page's, but its "next_cursor" is.
		isOwn := resource && (role != nextPage && role != hasMore || len(lexicon.Words(m.key)) < 2)
		switch {
		case slices.Contains(path, m), m.isObject() && (role.isGroup() || role == pageNumber):
			p.readObject(d, m, path)
		case isLinks(m.key, m.raw):
			p.readLinks(d, m)
		case role == notPaging, m.isArray(), isOwn:
		case role == nextPage && m.isObject() && m.count > 0:
			p.add(role, d.linkField(m.key, m))
		case role == itemOffset && m.isString() && strings.Trim(m.raw, `"0123456789`) != "": // it is a cursor
			p.add(nextPage, d.pagingField(m.key, m))
		default:
			p.add(role, d.pagingField(m.key, m))
		}
	}
}

// isLinks reports whether a member is a page's links, written as [{"rel": "next", "href": "…"}].
func isLinks(key, raw string) bool {
	const largest = 4000
	return raw[0] == '[' && len(raw) <= largest && strings.Contains(raw, `"rel"`) && roleOf(key) == mixedGroup
}

func (p *page) readLinks(d *document, links *value) {
	for link := range d.parts(links) {
		if roleOf(d.scalar(d.member(link, "rel"))) == nextPage {
			p.add(nextPage, d.linkField(links.key, link))
		}
	}
}

// linkField returns where an object says that the next page is. One that does not say still means that there is one.
func (d *document) linkField(name string, link *value) pagingField {
	for m := range d.parts(link) {
		if (lexicon.LinkTarget.Is(m.key) || m.key == d.Paging) && d.scalar(m) != "" {
			return d.pagingField(name, m)
		}
	}
	return pagingField{name, "true", "true"}
}

func (d *document) pagingField(name string, v *value) pagingField {
	field := pagingField{name: name, shown: d.scalar(v)}
	field.value = field.shown
	if v.isString() {
		field.value = unquote(v.raw)
	}
	return field
}
