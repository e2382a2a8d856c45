<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented stories, in the form of WordPress's Tools > Export. -->
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:wp="http://wordpress.org/export/1.2/">
<channel>
<title>Westmouth News</title>
<link>https://news.example</link>
<language>en-GB</language>
<wp:wxr_version>1.2</wp:wxr_version>
<item>
<title>Library will stay open in the evening</title>
<link>https://news.example/library-hours/</link>
<dc:creator>Ann Lee</dc:creator>
<content:encoded><![CDATA[<p>The central library in Westmouth will stay open until nine in the evening from April, the council announced on Tuesday after a survey of more than 2,000 residents.</p>
<figure><img src="https://news.example/uploads/library.jpg" alt="A reading room with long wooden tables"><figcaption>The reading room was built in 1904.</figcaption></figure>
<p>The longer hours will cost approximately £90,000 a year, which the council will take from its <a href="https://news.example/budget-2025/">culture budget</a>. Library director Helen Marsh said that many people who work in shops cannot come during the day and that students need a quiet place to prepare for their exams.</p>
<h2>What will change</h2>
<ul><li>The children's room will open on Sundays.</li><li>Readers can borrow a laptop for three hours.</li><li>Late fees will end for everyone under 18.</li></ul>
<p>The opposition welcomed the plan, but it warned that inflation could make the new hours more expensive than the council expects.</p>]]></content:encoded>
<wp:post_id>11</wp:post_id>
<wp:post_date>2025-03-10 09:30:00</wp:post_date>
<wp:status>publish</wp:status>
<wp:post_type>post</wp:post_type>
</item>
<item>
<title>Harbour bridge reopens after repairs</title>
<link>https://news.example/harbour-bridge/</link>
<dc:creator>Ann Lee</dc:creator>
<content:encoded><![CDATA[<p>The old harbour bridge in Westmouth reopened to traffic on Monday, but heavy lorries must still take the ring road. The bridge, which carries about 12,000 cars a day, was closed in March. Engineers had found deep cracks in two of its pillars during a routine check.</p>
<p>The repairs cost £4.2m and took three months longer than the council had planned. Shops on the south bank lost many of their customers, forcing two bakeries to close for the summer. "We have waited a long time for this day, and we are glad it is here," said Dr. Maya Okafor, who leads the local traders' group.</p>
<p>A second round of work will start next spring. The council has not yet said how long it will take or what it will cost. The first bridge on the site was built in 1887.</p>]]></content:encoded>
<wp:post_id>12</wp:post_id>
<wp:post_date>2025-03-09 14:00:00</wp:post_date>
<wp:status>publish</wp:status>
<wp:post_type>post</wp:post_type>
</item>
<item>
<title>Island ferry stops for three weeks</title>
<link>https://news.example/island-ferry/</link>
<dc:creator>Ann Lee</dc:creator>
<content:encoded><![CDATA[<p>The ferry to Gull Island will not sail for three weeks in May, because workers must replace the ramp that was damaged in a winter storm.</p>
<p>The company that runs the ferry denied that it had known about the damage since January. It will hire a smaller boat for foot passengers, and residents of the island can purchase their tickets at half price.</p>]]></content:encoded>
<wp:post_id>13</wp:post_id>
<wp:post_date>2025-03-06 08:15:00</wp:post_date>
<wp:status>publish</wp:status>
<wp:post_type>post</wp:post_type>
</item>
<item>
<title>Freibad öffnet wieder</title>
<link>https://news.example/freibad/</link>
<dc:creator>Ann Lee</dc:creator>
<category domain="language" nicename="de">Deutsch</category>
<content:encoded><![CDATA[<p>Das Freibad in Lindenau öffnet am 9. Mai wieder seine Tore, und der Eintritt bleibt in diesem Sommer für Kinder kostenlos. Die Stadt hat das große Becken für rund 1,8 Mio. Euro saniert, weil das Wasser seit Jahren durch Risse im Boden ablief. Bürgermeisterin Katrin Vogel, die das Bad seit ihrer Kindheit kennt, eröffnet die Saison am Vormittag.</p>
<p>Die Arbeiten begannen im September und dauerten wegen des kalten Winters acht Monate. Im Februar fror eine neue Leitung ein, weshalb die Firma einen Teil der Technik noch einmal austauschte. „Wir sind froh, dass jetzt alles fertig ist“, sagte Vogel.</p>
<p>Gebaut wurde das Bad im Jahr 1968. In guten Sommern kommen bis zu 60.000 Gäste. Ein neuer Sprungturm ist bisher nicht geplant.</p>]]></content:encoded>
<wp:post_id>14</wp:post_id>
<wp:post_date>2025-03-05 11:00:00</wp:post_date>
<wp:status>publish</wp:status>
<wp:post_type>post</wp:post_type>
</item>
<item>
<title>Biblioteca reabre no centro</title>
<link>https://news.example/biblioteca/</link>
<dc:creator>Ann Lee</dc:creator>
<category domain="language" nicename="pt">Português</category>
<content:encoded><![CDATA[<p>A biblioteca municipal de Vale Verde reabriu nesta segunda-feira e recebeu aprox. 400 leitores no primeiro dia. O prédio, que ficou fechado por dois anos, ganhou um telhado novo e uma sala para crianças. A reforma custou R$ 2,3 milhões, mas a prefeitura pagou apenas a metade desse valor.</p>
<p>Uma chuva forte destruiu parte do acervo em 2023, o que obrigou a cidade a fechar o local. Os moradores organizaram uma campanha e doaram mais de 5 mil livros. "Foi a cidade inteira que salvou esta casa", disse a diretora, Dra. Helena Prado.</p>
<p>A biblioteca funciona de segunda a sábado. O cadastro é gratuito. A primeira sede foi inaugurada em 1954.</p>]]></content:encoded>
<wp:post_id>15</wp:post_id>
<wp:post_date>2025-03-04 16:45:00</wp:post_date>
<wp:status>publish</wp:status>
<wp:post_type>post</wp:post_type>
</item>
<item>
<title>Mayor to step down</title>
<link>https://news.example/mayor/</link>
<dc:creator>Ann Lee</dc:creator>
<content:encoded><![CDATA[<p>The mayor will step down in June, two people close to her said.</p>]]></content:encoded>
<wp:post_id>16</wp:post_id>
<wp:post_date>2025-03-11 07:00:00</wp:post_date>
<wp:status>draft</wp:status>
<wp:post_type>post</wp:post_type>
</item>
</channel>
</rss>
