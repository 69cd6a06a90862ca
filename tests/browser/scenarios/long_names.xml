<scenario duration="9">
  <npctype name="Warden_of_the_Sunken_Western_Library">
    <behavior name="dust_the_lower_shelves" initial="10" loop="yes"><wait duration="60"/></behavior>
    <behavior name="scold_whoever_made_that_noise" completion_decay="-1"><wait duration="5"/></behavior>
    <react event="damage" behavior="scold_whoever_made_that_noise"/>
  </npctype>
  <npc id="warden_of_the_sunken_western_library_annex_" count="2" spread="4" type="Warden_of_the_Sunken_Western_Library" hp="30"/>
  <player id="a_reader_with_overdue_books" pos="0,0,-7"/>
  <at time="3"><strike by="a_reader_with_overdue_books" entity="warden_of_the_sunken_western_library_annex_1" damage="10"/></at>
</scenario>
